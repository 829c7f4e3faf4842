import type { Caller } from "@/lib/domain/people";
import { onRing } from "@/lib/store/bell";
import { database } from "@/lib/store/database";
import { callerOf } from "./caller";

/** Tells when a long request's sign-in has ended or its role has changed. Returns the function that stops watching. */
export function watchCaller(request: Request, { role }: Caller, onChange: () => void): () => void {
  let seen: number | null | undefined;
  const look = async (): Promise<void> => {
    // Whatever changes someone's rights is audited, so most rings cost one look at an index.
    const { _max } = await (await database()).auditEntry.aggregate({ _max: { id: true } });
    if (_max.id === seen) return;
    seen = _max.id;
    if ((await callerOf(request)).role !== role) onChange();
  };
  return onRing(() => void look().catch(onChange));
}
