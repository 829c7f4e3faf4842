import { type Wording, wordingOf } from "@/lib/domain/notifications/wording";
import type { Person } from "@/lib/domain/people";
import { database } from "@/lib/store/database";
import { published } from "@/lib/store/notifications";

/** Long enough for a reload or a restart. What is older is in the queue, and would pop up as stale news. */
const FRESH_MS = 120_000;

export interface BrowserNotification extends Wording {
  id: string;
}

export async function freshNotifications({ id }: Person): Promise<BrowserNotification[]> {
  const rows = await (await database()).delivery.findMany({
    where: { recipient: `browser:${id}`, createdAt: { gt: new Date(Date.now() - FRESH_MS) } },
    orderBy: { createdAt: "desc" },
    take: 20,
  });
  return rows.reverse().map((row) => ({ id: row.id, ...wordingOf(JSON.parse(row.payload)) }));
}

export async function wantsEmail({ id }: Person): Promise<boolean> {
  return (await (await database()).user.count({ where: { id, wantsEmail: true } })) > 0;
}

/** Empty when the runner has no mail server. */
export function mailSender(): Promise<string> {
  return published("mail-from");
}
