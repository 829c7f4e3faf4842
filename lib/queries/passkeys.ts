import { database } from "@/lib/store/database";

export interface ListedPasskey {
  id: string;
  name: string;
  createdAt: Date;
  lastUsedAt: Date | null;
}

export async function listPasskeys(userId: string): Promise<ListedPasskey[]> {
  const select = { id: true, name: true, createdAt: true, lastUsedAt: true };
  return (await database()).passkey.findMany({ where: { userId }, select, orderBy: { createdAt: "asc" } });
}

export async function anyoneHasPasskey(): Promise<boolean> {
  return (await (await database()).passkey.count()) > 0;
}
