import type { ReactNode } from "react";
import { Fold } from "@/app/_ui/fold";
import type { Described } from "@/app/api/_openapi/document";
import { Fields, TypeOf } from "./fields";

export function Route({ method, path, operation }: { method: string; path: string; operation: Described }): ReactNode {
  const { summary, description, parameters, requestBody, responses } = operation;
  const heading = (
    <span className="grid gap-x-4 md:grid-cols-2">
      <span className="font-mono">
        <span className="inline-block w-15 font-semibold">{method.toUpperCase()}</span>
        {path}
      </span>
      <span className="text-muted">{summary}</span>
    </span>
  );
  return (
    <Fold summary={heading}>
      <p>{description}</p>
      {Object.entries({ query: "Query", header: "Headers" }).map(([place, title]) => {
        const here = parameters.filter((parameter) => parameter.in === place);
        const properties = Object.fromEntries(here.map(({ name, schema }) => [name, schema]));
        const required = here.filter((parameter) => parameter.required).map(({ name }) => name);
        return (
          here.length > 0 && (
            <Part key={place} title={title}>
              <Fields schema={{ properties, required }} />
            </Part>
          )
        );
      })}
      {Object.entries(requestBody?.content ?? {}).map(([type, { schema }]) => (
        <Part key={type} title="Body">
          {schema ? <Fields schema={schema} /> : <p className="font-mono">{type}</p>}
        </Part>
      ))}
      <Part title="Answer">
        {Object.entries(responses).map(([status, { content = {} }]) => {
          const schema = content["application/json"]?.schema;
          return (
            <p key={status}>
              {status === "default" ? "Otherwise" : status}:{" "}
              {schema ? <TypeOf schema={schema} /> : Object.keys(content).join(" or ") || "no body"}
            </p>
          );
        })}
      </Part>
    </Fold>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-1">
      <h3 className="text-xs font-semibold text-muted">{title}</h3>
      {children}
    </div>
  );
}
