import { randomUUID } from "node:crypto";
import { announce, type Change, newsIn } from "@/lib/domain/notifications/announce";
import type { Notification, Recipient } from "@/lib/domain/notifications/notification";
import type { Person } from "@/lib/domain/people";
import { database, type Transaction, transaction } from "./database";

type Member = Person & { wantsEmail: boolean };

/** What one process says of itself for the other: where the dashboard is, and whom the runner's mail is from. */
type Published = "dashboard-url" | "mail-from";

/** Everyone who is not disabled. */
export async function activeTeam(db: Transaction): Promise<Member[]> {
  const select = { id: true, name: true, email: true, role: true, wantsEmail: true };
  return (await db.user.findMany({ where: { disabledAt: null }, orderBy: { name: "asc" }, select })) as Member[];
}

export async function notifyOf(tx: Transaction, change: Change): Promise<void> {
  const type = newsIn(change);
  if (!type) return;
  const { notification, told } = announce(type, change, await activeTeam(tx));
  const copies = new Map<Recipient, Notification>();
  for (const { id } of await tx.channel.findMany({ select: { id: true } })) copies.set(`channel:${id}`, notification);
  for (const { person, why } of told) {
    copies.set(`browser:${person.id}`, { ...notification, why });
    if (person.wantsEmail) copies.set(`email:${person.id}`, { ...notification, why });
  }
  await queueDeliveries(tx, copies);
}

/** A browser fetches its own, so those are never due. */
export async function queueDeliveries(tx: Transaction, copies: Map<Recipient, Notification>): Promise<void> {
  const data = [...copies].map(([recipient, notification]) => ({
    id: randomUUID(),
    recipient,
    about: "task" in notification ? notification.task.repository : null,
    payload: JSON.stringify(notification),
    createdAt: notification.at,
    dueAt: recipient.startsWith("browser:") ? null : notification.at,
  }));
  if (data.length > 0) await tx.delivery.createMany({ data });
}

export async function publish(key: Published, value: string): Promise<void> {
  if ((await published(key)) === value) return;
  await transaction((tx) => tx.setting.upsert({ where: { key }, create: { key, value }, update: { value } }));
}

/** Empty when nothing was said. */
export async function published(key: Published): Promise<string> {
  return (await (await database()).setting.findUnique({ where: { key } }))?.value ?? "";
}
