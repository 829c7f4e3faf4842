import type { Account, Profile } from "next-auth";
import type { Provider } from "next-auth/providers";
import GitHub from "next-auth/providers/github";
import { z } from "zod";
import { GITHUB, type SignInProvider, signInProviders } from "@/lib/config/sign-in";
import type { Claims } from "./identities";

const gitHubEmailsSchema = z.array(z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() }));

/** What a page may show of the providers. */
export function providerNames(): Pick<SignInProvider, "id" | "name">[] {
  return signInProviders().map(({ id, name }) => ({ id, name }));
}

export function toNextAuth({ id, name, issuer, ...client }: SignInProvider): Provider {
  if (id === "github") {
    const enterprise = issuer === GITHUB ? undefined : { baseUrl: issuer };
    return GitHub({ ...client, enterprise, checks: ["pkce", "state"] });
  }
  // `idToken: false` still checks the ID token, and then reads userinfo: many providers put the address only there.
  return { id, name, issuer, ...client, type: "oidc", idToken: false, checks: ["pkce", "state", "nonce"] };
}

export async function claimsOf(provider: SignInProvider, account: Account, profile: Profile): Promise<Claims> {
  const verifiedEmails = provider.id === "github" ? await gitHubEmails(provider, account) : oidcEmails(profile);
  return { subject: account.providerAccountId, name: profile.name, verifiedEmails };
}

/** Some providers send the flag as text. */
function oidcEmails({ email, email_verified }: Profile): string[] {
  return email && String(email_verified) === "true" ? [email] : [];
}

/** The address that next-auth puts in the profile may be one that GitHub never verified. */
async function gitHubEmails({ issuer }: SignInProvider, { access_token }: Account): Promise<string[]> {
  const api = issuer === GITHUB ? "https://api.github.com" : `${issuer}/api/v3`;
  const response = await fetch(`${api}/user/emails?per_page=100`, {
    headers: { Authorization: `Bearer ${access_token}`, "User-Agent": "countersign" },
    signal: AbortSignal.timeout(15_000),
  });
  if (!response.ok) throw new Error(`GitHub answered ${response.status} when asked for the user's addresses.`);
  return gitHubEmailsSchema
    .parse(await response.json())
    .filter(({ verified }) => verified)
    .sort((one, other) => Number(other.primary) - Number(one.primary))
    .map(({ email }) => email);
}
