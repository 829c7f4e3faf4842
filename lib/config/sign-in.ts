import { z } from "zod";
import { Fault } from "@/lib/domain/reasons";

export interface SignInProvider {
  /** The end of the callback address, `/api/auth/callback/ID`. */
  id: "github" | "oidc";
  name: string;
  /** Accounts are bound under it, since one subject means different people at different issuers. */
  issuer: string;
  clientId: string;
  clientSecret: string;
}

export const GITHUB = "https://github.com";

const issuerSchema = z.union([
  z.url({ protocol: /^https$/ }),
  z.url({ protocol: /^http$/, hostname: /^(localhost|127\.0\.0\.1|\[::1\])$/ }),
]);

/** The ways to sign in besides a password. A provider is on once any of its variables is set. */
export function signInProviders(): SignInProvider[] {
  const providers: SignInProvider[] = [];
  if (isAskedFor("GITHUB")) {
    const issuer = address("GITHUB_URL", GITHUB).replace(/\/$/, "");
    providers.push({ id: "github", name: "GitHub", issuer, ...client("GITHUB") });
  }
  if (isAskedFor("OIDC")) {
    const name = variable("OIDC_NAME", "single sign-on");
    providers.push({ id: "oidc", name, issuer: address("OIDC_ISSUER"), ...client("OIDC") });
  }
  return providers;
}

function isAskedFor(provider: string): boolean {
  return Object.entries(process.env).some(([name, value]) => value && name.startsWith(`COUNTERSIGN_${provider}_`));
}

function client(provider: string): Pick<SignInProvider, "clientId" | "clientSecret"> {
  return { clientId: variable(`${provider}_CLIENT_ID`), clientSecret: variable(`${provider}_CLIENT_SECRET`) };
}

function address(name: string, fallback?: string): string {
  const text = variable(name, fallback);
  if (issuerSchema.safeParse(text).success) return text;
  throw new Fault("setup.sign_in", `COUNTERSIGN_${name} must be an https address, but it is ${text}.`);
}

function variable(name: string, fallback?: string): string {
  const value = process.env[`COUNTERSIGN_${name}`] || fallback;
  if (value) return value;
  throw new Fault("setup.sign_in", `COUNTERSIGN_${name} is not set; set it, or unset that provider's other variables.`);
}
