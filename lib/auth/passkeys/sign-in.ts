import { RateLimiterMemory } from "rate-limiter-flexible";
import { perProcess } from "@/lib/config/per-process";
import { assertionSchema } from "@/lib/domain/approvals/passkey";
import { Fault, isFault, parseInput } from "@/lib/domain/reasons";
import { transaction } from "@/lib/store/database";
import { type Admitted, admitted } from "../users";
import { issueChallenge, spendChallenge } from "./challenges";
import { type RequestOptions, requestOptions } from "./requests";
import { countSignature, requireSignature } from "./signatures";

/** Anyone may ask, and each challenge is a row. */
const asked = perProcess("passkeyPrompts", () => new RateLimiterMemory({ points: 120, duration: 60 }));

export async function signInRequest(origin: string, clientAddress: string): Promise<RequestOptions> {
  await asked.consume(clientAddress).catch(() => {
    throw new Fault("limit.attempts", "Too many passkey prompts from your address; wait a minute, then try again.");
  });
  return requestOptions(origin, await issueChallenge("sign-in", null));
}

/** `answer` is the browser's, as JSON. */
export async function checkPasskey(answer: string, origin: string): Promise<Admitted | "passkey" | "disabled"> {
  try {
    const assertion = parseInput(assertionSchema, JSON.parse(answer));
    const signature = await requireSignature(null, assertion, spendChallenge("sign-in", null), origin);
    return await transaction(async (tx) => {
      await countSignature(tx, signature);
      const user = await tx.user.findUniqueOrThrow({ where: { id: signature.userId } });
      return user.disabledAt ? "disabled" : admitted(user);
    });
  } catch (error) {
    if (isFault(error) || error instanceof SyntaxError) return "passkey";
    throw error;
  }
}
