import { z } from "zod";
import { hashOf } from "../hash";
import type { Reason } from "../reasons";
import type { Task } from "../task/task";
import type { Binding } from "./binding";
import type { DecisionTerms } from "./decision";

const encoded = z.base64url().max(8192);

/** What is needed of the browser's answer to `navigator.credentials.get`. */
export const assertionSchema = z.object({
  id: encoded,
  response: z.object({ authenticatorData: encoded, clientDataJSON: encoded, signature: encoded }),
});
export type Assertion = z.infer<typeof assertionSchema>;

/** A passkey's signature over an acceptance, with all that it takes to check it again. */
export const passkeyProofSchema = z.object({
  assertion: assertionSchema,
  nonce: z.string(),
  origin: z.string(),
  /** In COSE form. */
  publicKey: encoded,
});
export type PasskeyProof = z.infer<typeof passkeyProofSchema>;

/** What the passkey signs, in base64url. */
export function acceptanceChallenge(
  { taskId, diffSha, subjectSha }: Binding & { taskId: string },
  nonce: string,
): string {
  return Buffer.from(hashOf({ taskId, diffSha, subjectSha, nonce }), "hex").toString("base64url");
}

export function needsPasskey({ contract }: Task, gate: DecisionTerms["gate"]): boolean {
  return gate === "acceptance" && Boolean(contract?.rules.acceptance.passkey);
}

export function missingPasskey(task: Task, { gate, passkey }: DecisionTerms): Reason | null {
  if (passkey || !needsPasskey(task, gate)) return null;
  return { code: "forbidden.passkey", message: "In this repository, accepting takes a passkey." };
}
