import { randomUUID } from "node:crypto";
import { publicUrl } from "@/lib/config/environment";
import type { Person, Role } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { audit } from "@/lib/store/audit";
import { database, type Transaction } from "@/lib/store/database";
import type { Invitation } from "@/lib/store/generated/sqlite/client";
import { isLoopback } from "./origin";
import { fingerprint, newSecret } from "./secrets";

const LINK_DAYS = { invitation: 7, reset: 1 };
type LinkKind = keyof typeof LINK_DAYS;

export interface IssuedLink {
  id: string;
  email: string;
  /** Only its token's hash is kept, so it can be shown just this once. */
  url: string;
  expiresAt: string;
  warning: string | null;
}

/** With a role it invites; without, it resets a password. It voids earlier links to that address. */
export async function issueLink(
  tx: Transaction,
  { email, role, maker }: { email: string; role: Role | null; maker?: Person },
  origin: string,
): Promise<IssuedLink> {
  const token = newSecret();
  // The ID starts with the maker's, so that their links can end when their rights do.
  const id = `${maker?.id ?? "cli"}.${randomUUID()}`;
  const expiresAt = new Date(Date.now() + LINK_DAYS[role ? "invitation" : "reset"] * 86_400_000).toISOString();
  await tx.invitation.deleteMany({ where: { OR: [{ email }, { expiresAt: { lte: new Date() } }] } });
  await tx.invitation.create({ data: { id, tokenHash: fingerprint(token), email, role, expiresAt } });
  const url = `${publicUrl() ?? origin}/${role ? "join" : "reset"}?token=${token}`;
  return { id, email, url, expiresAt, warning: reachWarning(origin) };
}

/** What to do, if links made at this origin would be of no use to anyone else. */
export function reachWarning(origin: string): string | null {
  if (!isLoopback(new URL(publicUrl() ?? origin).hostname)) return null;
  return "Links will open on this machine only. To reach others, put Countersign behind an https proxy and start it with --public-url ADDRESS.";
}

export async function findLink(kind: LinkKind, token: string, tx?: Transaction): Promise<Invitation | null> {
  const role = kind === "reset" ? null : { not: null };
  const where = { tokenHash: fingerprint(token), role, expiresAt: { gt: new Date() } };
  return (tx ?? (await database())).invitation.findFirst({ where });
}

export async function requireLink(kind: LinkKind, token: string, tx?: Transaction): Promise<Invitation> {
  const link = await findLink(kind, token, tx);
  if (link) return link;
  throw new Fault("forbidden.link", "This link was used, revoked or has expired; ask an admin for a new one.");
}

export function linksMadeBy(tx: Transaction, userId: string): Promise<Invitation[]> {
  return tx.invitation.findMany({ where: { id: { startsWith: `${userId}.` }, expiresAt: { gt: new Date() } } });
}

export async function revokeLink(tx: Transaction, by: string, { id, email, role }: Invitation): Promise<void> {
  await tx.invitation.delete({ where: { id } });
  await audit(tx, by, role ? "invitation.revoked" : "reset.revoked", email, role ? { role } : null, null);
}
