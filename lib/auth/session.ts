import type { NextRequest } from "next/server";
import NextAuth, { CredentialsSignin, type NextAuthConfig, type User } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { checkCredentials } from "./credentials";
import { originOf } from "./origin";
import { sessionSecret } from "./secrets";

const SESSION_DAYS = 14;

const nextAuth = NextAuth(
  async (): Promise<NextAuthConfig> => ({
    secret: await sessionSecret(),
    // The server has vetted the host already: see `trustedForwarding`.
    trustHost: true,
    session: { strategy: "jwt", maxAge: SESSION_DAYS * 24 * 60 * 60 },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [Credentials({ credentials: { email: { type: "email" }, password: { type: "password" } }, authorize })],
    logger: { error: logUnlessRefusal },
  }),
);

/** A refused `signIn` throws `CredentialsSignin`, whose `code` is `credentials` or `rate_limited`. */
export const { auth, signIn, signOut } = nextAuth;

export const handlers = {
  GET: (request: Request): Promise<Response> => nextAuth.handlers.GET(atRealOrigin(request)),
  POST: (request: Request): Promise<Response> => nextAuth.handlers.POST(atRealOrigin(request)),
};

async function authorize(fields: Partial<Record<string, unknown>>, { headers }: Request): Promise<User | null> {
  const { email, password } = fields;
  if (typeof email !== "string" || typeof password !== "string") return null;
  const outcome = await checkCredentials(email, password, headers.get("x-forwarded-for") ?? "unknown");
  if (outcome === "limited") throw Object.assign(new CredentialsSignin(), { code: "rate_limited" });
  return outcome === "wrong" ? null : outcome;
}

/** next-auth redirects to the request's own origin, and cookies set for 127.0.0.1 are not sent to localhost. */
function atRealOrigin(request: Request): NextRequest {
  const { pathname, search } = new URL(request.url);
  // A real NextRequest would rewrite the host again.
  return new Request(`${originOf(request)}${pathname}${search}`, request) as NextRequest;
}

function logUnlessRefusal(error: Error): void {
  if (!(error instanceof CredentialsSignin)) console.error(error);
}
