import { isFault } from "@/lib/domain/reasons";

export type Answer<Value> = { value: Value } | { error: string };

/** Next hides the message of whatever a server action throws, so a fault goes back as a value. */
export async function answer<Value>(work: Promise<Value>): Promise<Answer<Value>> {
  try {
    return { value: await work };
  } catch (error) {
    if (!isFault(error)) throw error;
    return { error: error.message };
  }
}
