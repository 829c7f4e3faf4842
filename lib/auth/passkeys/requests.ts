import type { AuthenticatorTransportFuture, PublicKeyCredentialRequestOptionsJSON } from "@simplewebauthn/server";
import type { Person } from "@/lib/domain/people";
import { database } from "@/lib/store/database";
import { PROMPT_MS } from "./challenges";
import { requireSite, siteObstacle } from "./site";

export type RequestOptions = PublicKeyCredentialRequestOptionsJSON;

/** What to hand the browser, or why this person cannot sign here. */
export type PasskeyRequest = { options: RequestOptions } | { obstacle: string };

type Credential = { id: string; type: "public-key"; transports: AuthenticatorTransportFuture[] };

/** With no credentials, the browser offers whichever passkeys it has for the site. */
export function requestOptions(origin: string, challenge: string, allowCredentials?: Credential[]): RequestOptions {
  return { rpId: requireSite(origin), challenge, allowCredentials, userVerification: "required", timeout: PROMPT_MS };
}

export async function acceptanceRequest(person: Person, challenge: string, origin: string): Promise<PasskeyRequest> {
  const credentials = await credentialsOf(person);
  const obstacle =
    siteObstacle(origin) ?? (credentials.length === 0 && "You have none yet; add one on the page of your account.");
  if (!obstacle) return { options: requestOptions(origin, challenge, credentials) };
  return { obstacle: `In this repository, accepting takes a passkey. ${obstacle}` };
}

export async function credentialsOf({ id: userId }: Person): Promise<Credential[]> {
  const rows = await (await database()).passkey.findMany({ where: { userId } });
  return rows.map(({ id, transports }) => ({
    id,
    type: "public-key",
    transports: transports.split(" ").filter(Boolean) as Credential["transports"],
  }));
}
