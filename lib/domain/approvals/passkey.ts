import type { Reason } from "../reasons";
import type { Task } from "../task/task";
import type { DecisionTerms } from "./decision";

/** A passkey's signature over an acceptance, with all that it takes to check it again. */
export interface PasskeyProof {
  nonce: string;
}

export function missingPasskey({ contract }: Task, { gate, passkey }: DecisionTerms): Reason | null {
  if (gate !== "acceptance" || passkey || !contract?.rules.acceptance.passkey) return null;
  return { code: "forbidden.passkey", message: "In this repository, accepting takes a passkey." };
}
