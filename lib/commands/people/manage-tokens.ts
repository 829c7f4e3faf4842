import { createToken } from "@/lib/auth/tokens";
import type { Caller } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { textSchema } from "@/lib/domain/text";
import { tokenTermsSchema } from "@/lib/domain/tokens";
import { audit, auditName, COMMAND_LINE } from "@/lib/store/audit";
import { transaction } from "@/lib/store/database";
import type { Admin } from "./admin";
import { requireRole } from "./require";

/** People make tokens only for themselves, so that nobody can act in another's name. */
export async function issueToken(caller: Caller, body: unknown): Promise<{ token: string }> {
  const by = requireKeeper(caller);
  const terms = parseInput(tokenTermsSchema, body);
  if (terms.scopes.includes("review")) requireRole(caller, "admin");
  return { token: await createToken(caller.email, terms, by) };
}

/** One's own; an admin, anyone's. */
export async function revokeToken(caller: Admin, id: string): Promise<{ id: string }> {
  const by = requireKeeper(caller);
  const where = { id: parseInput(textSchema(100), id), userId: caller.role === "admin" ? undefined : caller.id };
  return transaction(async (tx) => {
    const token = await tx.token.findUnique({ where, include: { user: true } });
    if (!token) throw new Fault("missing.token", "No token has this ID; it may have been revoked already.");
    await tx.token.delete({ where });
    await audit(tx, by, "token.revoked", token.user.email, { name: token.name, scopes: token.scopes.split(" ") }, null);
    return { id: token.id };
  });
}

/** Returns their name for the audit log. A token that could make another would outlive its own expiry. */
function requireKeeper(caller: Admin): string {
  if (!("via" in caller)) return COMMAND_LINE;
  if (caller.via === "session") return auditName(caller);
  throw new Fault("forbidden.token", "A token cannot manage tokens; sign in and use the browser.");
}
