import type { Caller } from "@/lib/domain/people";
import { onRing } from "@/lib/store/bell";
import { database } from "@/lib/store/database";
import { callerOf } from "./caller";

/** Tells when a long request's caller has another role, or, with null, is signed in no more. Returns how to stop. */
export function watchCaller(request: Request, caller: Caller, onChange: (now: Caller | null) => void): () => void {
  let { role } = caller;
  let seen: number | null | undefined;
  const look = async (): Promise<void> => {
    // Whatever changes someone's rights is audited, so most rings cost one look at an index.
    const { _max } = await (await database()).auditEntry.aggregate({ _max: { id: true } });
    if (_max.id === seen) return;
    seen = _max.id;
    const now = await callerOf(request);
    if (now.role !== role) onChange(now);
    role = now.role;
  };
  return onRing(() => void look().catch(() => onChange(null)));
}
