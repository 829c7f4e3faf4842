import { cookies } from "next/headers";
import type { NextRequest } from "next/server";
import NextAuth, { CredentialsSignin, type NextAuthConfig, type User } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { signInProviders } from "@/lib/config/sign-in";
import { ownerOfSession } from "./caller";
import { checkCredentials } from "./credentials";
import { admitIdentity } from "./identities";
import { originOf } from "./origin";
import { checkPasskey } from "./passkeys/sign-in";
import { claimsOf, toNextAuth } from "./providers";
import { sessionSecret } from "./secrets";

const SESSION_DAYS = 14;

const callbacks: NextAuthConfig["callbacks"] = {
  async signIn({ user, account, profile }) {
    if (account?.type === "credentials") return true;
    const provider = signInProviders().find(({ id }) => id === account?.provider);
    if (!provider || !account || !profile) return false;
    const outcome = await admitIdentity(provider, await claimsOf(provider, account, profile));
    if (typeof outcome === "string") return `/sign-in?error=${outcome}`;
    // With no adapter, next-auth makes the session from this very object.
    Object.assign(user, outcome, { image: undefined });
    return true;
  },
  async jwt({ token, user }) {
    if (user && "sessionEpoch" in user) return { ...token, sessionEpoch: user.sessionEpoch, signedInAt: Date.now() };
    return (await ownerOfSession(token)) && token;
  },
  session: ({ session, token }) => ({ ...session, signedInAt: token.signedInAt }),
};

const nextAuth = NextAuth(
  async (): Promise<NextAuthConfig> => ({
    secret: await sessionSecret(),
    // The server has vetted the host already: see `trustedForwarding`.
    trustHost: true,
    session: { strategy: "jwt", maxAge: SESSION_DAYS * 24 * 60 * 60 },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [
      Credentials({ credentials: { email: { type: "email" }, password: { type: "password" } }, authorize }),
      Credentials({ id: "passkey", credentials: { assertion: {} }, authorize: authorizePasskey }),
      ...signInProviders().map(toNextAuth),
    ],
    callbacks,
    logger: { error: logUnlessRefusal },
  }),
);

/** A refused `signIn` throws `CredentialsSignin`, whose `code` is `credentials`, `rate_limited` or `disabled`. */
export const { auth, signIn, signOut } = nextAuth;

export const handlers = {
  GET: (request: Request): Promise<Response> => nextAuth.handlers.GET(atRealOrigin(request)),
  POST: (request: Request): Promise<Response> => nextAuth.handlers.POST(atRealOrigin(request)),
};

/** When this session began, in milliseconds. */
export async function signedInAt(): Promise<number> {
  const session = await auth();
  return session && "signedInAt" in session ? Number(session.signedInAt) : 0;
}

/** Where a sign-in that failed at a provider was going to lead. Only next-auth's cookie still knows. */
export async function interruptedPath(): Promise<string | undefined> {
  const kept = (await cookies()).getAll().find(({ name }) => name.endsWith("authjs.callback-url"))?.value;
  return kept?.replace(/^https?:\/\/[^/]*/, "");
}

async function authorize(fields: Partial<Record<string, unknown>>, { headers }: Request): Promise<User | null> {
  const { email, password } = fields;
  if (typeof email !== "string" || typeof password !== "string") return null;
  const outcome = await checkCredentials(email, password, headers.get("x-forwarded-for") ?? "unknown");
  if (outcome === "limited") throw Object.assign(new CredentialsSignin(), { code: "rate_limited" });
  if (outcome === "disabled") throw Object.assign(new CredentialsSignin(), { code: outcome });
  return outcome === "wrong" ? null : outcome;
}

async function authorizePasskey({ assertion }: Partial<Record<string, unknown>>, request: Request): Promise<User> {
  const outcome = await checkPasskey(String(assertion), originOf(request));
  if (typeof outcome === "string") throw Object.assign(new CredentialsSignin(), { code: outcome });
  return outcome;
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
