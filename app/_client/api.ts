import type { Reason } from "@/lib/domain/reasons";

/** The server's own sentence, with its code. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export async function api<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  return (await call(method, path, body)).json();
}

/** `Response.text` would drop a byte order mark, which a diff has to show. */
export async function apiText(path: string): Promise<string> {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await (await call("GET", path)).arrayBuffer());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function call(method: string, path: string, body?: object): Promise<Response> {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/v1${path}`, { method, ...(body instanceof Blob ? { body } : json) }).catch(
    unreachable,
  );
  if (response.ok) return response;
  const { error }: { error: Reason } = await response.json().catch(unreachable);
  const signedOut = "You are signed out; reload the page to sign in again.";
  throw new ApiError(error.code, response.status === 401 ? signedOut : error.message);
}

function unreachable(): never {
  throw new ApiError("network", "Countersign could not be reached; check that it is running, then try again.");
}
