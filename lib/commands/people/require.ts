import { type Caller, hasRole, type Role } from "@/lib/domain/people";
import { Fault, type Reason } from "@/lib/domain/reasons";
import { BROWSER_ONLY } from "@/lib/domain/task/turns";

export function refuseIf(reason: Reason | null): void {
  if (reason) throw new Fault(reason.code, reason.message);
}

export function requireRole(caller: Pick<Caller, "role">, least: Role): void {
  if (!hasRole(caller, least)) {
    throw new Fault("forbidden.role", `This takes the ${least} role, and yours is ${caller.role}.`);
  }
}

/** Comes before the input is read, so that a token is told the one thing that matters. */
export function requireBrowser(caller: Caller): void {
  refuseIf(caller.via === "token" ? BROWSER_ONLY : null);
}
