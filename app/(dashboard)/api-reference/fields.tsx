import { Fragment, type ReactNode } from "react";
import type { Schema } from "@/app/api/_openapi/document";

/** The fields of an object, of each item of a list, or of each alternative. */
export function Fields({ schema }: { schema: Schema }): ReactNode {
  const inner = schema.items ? [schema.items as Schema] : alternatives(schema);
  if (inner) return inner.map((one) => <Fields key={JSON.stringify(one)} schema={one} />);
  const fields = Object.entries((schema.properties ?? {}) as Record<string, Schema>);
  if (fields.length === 0) return null;
  return (
    <ul className="my-1 space-y-1 border-l pl-3">
      {fields.map(([name, field]) => (
        <li key={name}>
          <span className="mr-2 font-mono font-medium">{name}</span>
          <span className="text-muted">
            <TypeOf schema={field} />
            {notesOn(field, schema.required?.includes(name) ?? false)}
          </span>
          {field.description && <p>{field.description}</p>}
          <Fields schema={field} />
        </li>
      ))}
    </ul>
  );
}

export function TypeOf({ schema }: { schema: Schema }): ReactNode {
  const name = schema.$ref?.split("/").at(-1);
  if (name) {
    return (
      <a href={`#${name}`} className="underline">
        {name}
      </a>
    );
  }
  if (schema.items) {
    return (
      <>
        list of <TypeOf schema={schema.items as Schema} />
      </>
    );
  }
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (values) return values.map((value) => JSON.stringify(value)).join(", ");
  const either = alternatives(schema)?.map((one, at) => (
    <Fragment key={JSON.stringify(one)}>
      {at > 0 && " or "}
      <TypeOf schema={one} />
    </Fragment>
  ));
  return either ?? schema.format ?? [schema.type ?? "anything"].flat().join(" or ");
}

function alternatives({ anyOf, oneOf }: Schema): Schema[] | undefined {
  return anyOf ?? oneOf;
}

function notesOn(field: Schema, required: boolean): string {
  const most = field.maxLength ?? field.maxItems ?? field.maximum ?? Number.MAX_SAFE_INTEGER;
  const unit = field.maxLength ? " characters" : "";
  const notes = [
    field.default === undefined ? !required && "optional" : `${JSON.stringify(field.default)} by default`,
    most < Number.MAX_SAFE_INTEGER && `at most ${most.toLocaleString("en")}${unit}`,
  ];
  return notes.map((note) => (note ? ` · ${note}` : "")).join("");
}
