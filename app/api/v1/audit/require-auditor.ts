import { requireRole } from "@/lib/commands/people/require";
import type { Caller } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";

/** The log names every person and setting, and a token sits in scripts and agents' reach. */
export function requireAuditor(caller: Caller): void {
  if (caller.via === "token") {
    throw new Fault("forbidden.token", 'A token cannot read the audit log; use the browser, or "countersign audit".');
  }
  requireRole(caller, "admin");
}
