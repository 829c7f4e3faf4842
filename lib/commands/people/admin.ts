import type { Caller } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { auditName, COMMAND_LINE } from "@/lib/store/audit";
import { requireRole } from "./require";

/** Whoever can run the command line on the data folder is an admin. */
export type Admin = Caller | { role: "admin" };

/** Returns their name for the audit log. A token sits in scripts and agents' reach, so it configures nothing. */
export function requireAdmin(admin: Admin): string {
  if (!("via" in admin)) return COMMAND_LINE;
  if (admin.via === "token") {
    throw new Fault("forbidden.token", "A token cannot change settings or people; sign in and use the browser.");
  }
  requireRole(admin, "admin");
  return auditName(admin);
}
