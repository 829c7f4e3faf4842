import { headers } from "next/headers";
import { getToken, type JWT } from "next-auth/jwt";
import type { Caller, Person } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { database } from "@/lib/store/database";
import { originOf } from "./origin";
import { sessionSecret } from "./secrets";
import { MAKE_ANOTHER, ownerOfToken } from "./tokens";
import { toPerson } from "./users";

/** Who sent this request, with the role that they have now. A request with a token is never taken for a session. */
export async function callerOf(request: Request): Promise<Caller> {
  const bearer = /^Bearer\b\s*(.*)$/i.exec(request.headers.get("authorization") ?? "");
  if (bearer) return tokenCaller(bearer[1] ?? "");
  const caller = await sessionCaller(request.headers.get("cookie"));
  if (!caller) throw new Fault("auth.required", "Sign in, or send an API token as Authorization: Bearer TOKEN.");
  const origin = originOf(request);
  if (["GET", "HEAD"].includes(request.method) || request.headers.get("origin") === origin) return caller;
  throw new Fault(
    "forbidden.origin",
    `This request must come from a page of ${origin}; if you open Countersign at another address, start it with --public-url.`,
  );
}

/** The signed-in person, for pages and server actions. */
export async function currentPerson(): Promise<Caller | null> {
  return sessionCaller((await headers()).get("cookie"));
}

/** The origin at which the page being rendered was opened. */
export async function currentOrigin(): Promise<string> {
  return originOf({ headers: await headers(), url: "http://localhost" });
}

/** Null once the session has been ended. */
export async function ownerOfSession({ sub, sessionEpoch = 0 }: JWT): Promise<Person | null> {
  const user = sub && (await (await database()).user.findUnique({ where: { id: sub } }));
  return user && !user.disabledAt && user.sessionEpoch === sessionEpoch ? toPerson(user) : null;
}

async function tokenCaller(token: string): Promise<Caller> {
  const owner = await ownerOfToken(token);
  if (owner) return { ...owner, via: "token" };
  throw new Fault("auth.required", `This API token is not valid, or was revoked; ${MAKE_ANOTHER}.`);
}

async function sessionCaller(cookie: string | null): Promise<Caller | null> {
  if (!cookie) return null;
  const source = { req: { headers: { cookie } }, secret: await sessionSecret() };
  // The cookie has another name over https, and a proxy does not always say which was used.
  const session = (await getToken({ ...source, secureCookie: true })) ?? (await getToken(source));
  const owner = session && (await ownerOfSession(session));
  return owner && { ...owner, via: "session" };
}
