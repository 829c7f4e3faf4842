import { database } from "@/lib/store/database";

export interface TokenSummary {
  id: string;
  name: string;
  /** The address of the user that it acts as. */
  user: string;
  scopes: string[];
  createdAt: string;
  expiresAt: string | null;
  expired: boolean;
  lastUsedAt: string | null;
}

/** One user's, or everyone's. Newest first. */
export async function listTokens(userId?: string): Promise<TokenSummary[]> {
  const rows = await (await database()).token.findMany({
    where: { userId },
    include: { user: true },
    orderBy: { createdAt: "desc" },
  });
  return rows.map(({ id, name, user, scopes, createdAt, expiresAt, lastUsedAt }) => ({
    id,
    name,
    user: user.email,
    scopes: scopes.split(" "),
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    expired: expiresAt !== null && expiresAt <= new Date(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}
