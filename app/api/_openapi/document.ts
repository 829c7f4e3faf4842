import { z } from "zod";
import { RATE } from "@/lib/auth/rate";
import { LARGEST_ATTACHMENT } from "@/lib/commands/people/attach-file";
import { count } from "@/lib/domain/text";
import { LARGEST_JSON, MIB } from "../_http/body";
import { scopesFor } from "../_http/scopes";
import { ANSWERS } from "./answers";
import type { Operation } from "./operation";
import { GROUPS } from "./routes/all";

export type Schema = z.core.JSONSchema.JSONSchema;
type Content = Record<string, { schema?: Schema }>;

export interface Described {
  operationId: string;
  tags: string[];
  summary: string;
  description: string;
  security: object[];
  parameters: { name: string; in: string; required: boolean; schema: Schema }[];
  requestBody?: { required: true; content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

interface Document {
  openapi: string;
  info: { title: string; version: string; description: string };
  servers: { url: string }[];
  tags: { name: string }[];
  paths: Record<string, Record<string, Described>>;
  components: { schemas: Record<string, Schema>; securitySchemes: object };
}

const INTRODUCTION =
  "Send an API token as Authorization: Bearer TOKEN, or the session cookie with a same-origin Origin header. " +
  `A JSON body is at most ${LARGEST_JSON / MIB} MiB and an attachment ${LARGEST_ATTACHMENT / MIB} MiB, or the answer is 413. ` +
  `Past ${count(RATE.requests, "request")} in ${RATE.seconds} seconds, a caller gets 429 with Retry-After.`;

export function openApi(): Document {
  const paths: Document["paths"] = {};
  for (const [tag, operations] of Object.entries(GROUPS)) {
    for (const [route, operation] of Object.entries(operations)) {
      const [method = "", path = ""] = route.split(" ");
      paths[path] = { ...paths[path], [method.toLowerCase()]: describe(method, path, tag, operation) };
    }
  }
  const securitySchemes = {
    token: { type: "http", scheme: "bearer" },
    session: { type: "apiKey", in: "cookie", name: "authjs.session-token" },
  };
  return {
    openapi: "3.1.0",
    info: { title: "Countersign", version: "1", description: INTRODUCTION },
    servers: [{ url: "/api/v1" }],
    tags: Object.keys(GROUPS).map((name) => ({ name })),
    paths,
    components: { schemas: namedAnswers(), securitySchemes },
  };
}

function describe(method: string, path: string, tag: string, operation: Operation): Described {
  const { summary, description, role = "viewer", browser, query, headers, body, status = 200, answer } = operation;
  const scopes = browser ? [] : scopesFor(method, `/api/v1${path}`);
  const bySession = scopes[0] !== "review";
  const ways = [bySession && "a session", scopes.length > 0 && `a token with the ${scopes.join(" or ")} scope`];
  const access = `It takes ${role === "viewer" ? "" : `the ${role} role, and `}${ways.filter(Boolean).join(" or ")}.`;
  const inPath = z.object(Object.fromEntries(path.match(/(?<=\{)\w+/g)?.map((name) => [name, z.string()]) ?? []));
  const sent = typeof body === "string" ? { [body]: {} } : body && { "application/json": { schema: schemaOf(body) } };
  return {
    operationId: method.toLowerCase() + path.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase()),
    tags: [tag],
    summary,
    description: description ? `${description} ${access}` : access,
    security: [...scopes.map((scope) => ({ token: [scope] })), ...(bySession ? [{ session: [] }] : [])],
    parameters: [...parameters("path", inPath), ...parameters("query", query), ...parameters("header", headers)],
    requestBody: sent && { required: true, content: sent },
    responses: {
      [status]: { description: "Done.", content: answer ? contentOf([answer].flat()) : undefined },
      default: { description: "Refused.", content: contentOf(["Error"]) },
    },
  };
}

function parameters(place: string, fields = z.object()): Described["parameters"] {
  const { properties = {}, required = [] } = schemaOf(fields);
  return Object.entries(properties as Record<string, Schema>).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function contentOf(answers: string[]): Content {
  const json = (name: string): [string, Content[string]] => ["application/json", { schema: { $ref: addressOf(name) } }];
  return Object.fromEntries(answers.map((answer) => (answer.includes("/") ? [answer, {}] : json(answer))));
}

function schemaOf(schema: z.ZodType): Schema {
  return inner(z.toJSONSchema(schema, { io: "input", override: dropUnicodePattern }));
}

/** As input too, which leaves an object open to fields that a later release adds. */
function namedAnswers(): Record<string, Schema> {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(ANSWERS)) registry.add(schema, { id });
  const { schemas } = z.toJSONSchema(registry, { io: "input", override: dropUnicodePattern, uri: addressOf });
  return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, inner(schema)]));
}

/** Many validators would misread `\p{L}`, and refuse what we accept. */
function dropUnicodePattern({ jsonSchema }: { jsonSchema: Schema }): void {
  if (jsonSchema.pattern?.includes("\\p{")) delete jsonSchema.pattern;
}

function addressOf(name: string): string {
  return `#/components/schemas/${name}`;
}

/** These two would make it a document of its own. */
function inner({ $schema, $id, ...schema }: Schema): Schema {
  return schema;
}
