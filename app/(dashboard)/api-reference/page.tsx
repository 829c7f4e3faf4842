import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { Fold } from "@/app/_ui/fold";
import { PageHeading } from "@/app/_ui/page-heading";
import { openApi } from "@/app/api/_openapi/document";
import { Fields } from "./fields";
import { Route } from "./one-route";

export const metadata: Metadata = { title: "API reference" };

export default async function ApiReferencePage(): Promise<ReactNode> {
  await requirePerson("/api-reference");
  const { info, tags, paths, components } = openApi();
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, operation })),
  );
  return (
    <>
      <PageHeading title="API reference">
        Every path is under /api/v1. {info.description} Tools can read all this as{" "}
        <a href="/api/v1/openapi.json" className="underline">
          OpenAPI
        </a>
        .
      </PageHeading>
      {tags.map(({ name }) => (
        <Group key={name} title={name}>
          {routes
            .filter(({ operation }) => operation.tags.includes(name))
            .map((route) => (
              <Route key={route.operation.operationId} {...route} />
            ))}
        </Group>
      ))}
      <Group title="Answers">
        {Object.entries(components.schemas).map(([name, schema]) => (
          <Fold key={name} summary={<span className="font-mono font-medium">{name}</span>}>
            {/* A link to something inside a closed fold opens it. */}
            <div id={name} className="scroll-mt-28 space-y-2">
              {schema.description && <p>{schema.description}</p>}
              <Fields schema={schema} />
            </div>
          </Fold>
        ))}
      </Group>
    </>
  );
}

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="space-y-2">
      <h2 className="font-semibold">{title}</h2>
      <div className="panel divide-y *:px-4 *:py-2.5">{children}</div>
    </section>
  );
}
