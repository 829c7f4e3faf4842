import type { Caller, Scope } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";

export function requireScope({ via, scopes = [] }: Caller, method: string, path: string): void {
  const enough = scopesFor(method, path);
  if (via === "session" ? enough[0] !== "review" : enough.some((scope) => scopes.includes(scope))) return;
  const held = via === "session" ? "a session has none" : `this one has ${scopes.join(" and ")}`;
  throw new Fault("forbidden.scope", `This takes a token with the ${enough[0]} scope, and ${held}.`);
}

/** Any one of them is enough. An outside reviewer can find its work, and reads nothing else but its bundle. */
export function scopesFor(method: string, path: string): Scope[] {
  if (path === "/api/v1/rpc") return ["review"];
  if (!["GET", "HEAD"].includes(method)) return ["write"];
  return /^\/api\/v1\/tasks(\/[^/]+)?$/.test(path) ? ["read", "review"] : ["read"];
}
