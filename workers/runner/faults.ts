import { diskFull, saysDiskIsFull } from "@/lib/config/disk";
import { Fault, isFault } from "@/lib/domain/reasons";
import { oneLine } from "@/lib/domain/text";

/** Whatever was thrown, as something that a person can read: no task may stall without a reason. */
export function faultOf(error: unknown): Fault {
  if (isFault(error)) return error;
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  if (saysDiskIsFull(message)) return diskFull();
  return new Fault("setup.unexpected", `The runner met an unexpected error: ${oneLine(message, 300)}`, stack);
}
