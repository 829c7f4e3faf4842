import { type ShownChannel, showChannel } from "@/lib/domain/notifications/channel";
import { type Notification, splitRecipient } from "@/lib/domain/notifications/notification";
import { wordingOf } from "@/lib/domain/notifications/wording";
import { database } from "@/lib/store/database";

export interface Delivery {
  id: string;
  recipient: string;
  notification: Notification;
  attempts: number;
  lastError: string | null;
  dueAt: Date;
}

export interface ShownDelivery {
  id: string;
  /** A channel's name, or an e-mail address. */
  to: string;
  subject: string;
  path: string;
  status: "sending" | "retrying" | "delivered" | "failed";
  attempts: number;
  error: string | null;
  at: string;
}

/** The one that is due first, even if not yet, but none for a `busy` recipient or about a repository `elsewhere`. */
export async function nextDelivery(busy: string[], elsewhere: string[] = []): Promise<Delivery | null> {
  const row = await (await database()).delivery.findFirst({
    where: { dueAt: { not: null }, recipient: { notIn: busy }, OR: [{ about: null }, { about: { notIn: elsewhere } }] },
    orderBy: { dueAt: "asc" },
  });
  return row?.dueAt ? { ...row, dueAt: row.dueAt, notification: JSON.parse(row.payload) } : null;
}

export async function listChannels(): Promise<ShownChannel[]> {
  return (await (await database()).channel.findMany({ orderBy: { name: "asc" } })).map(showChannel);
}

export async function recentDeliveries(): Promise<ShownDelivery[]> {
  const db = await database();
  const [rows, channels, users] = await Promise.all([
    db.delivery.findMany({
      where: { NOT: { recipient: { startsWith: "browser:" } } },
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      take: 50,
    }),
    db.channel.findMany({ select: { id: true, name: true } }),
    db.user.findMany({ select: { id: true, email: true } }),
  ]);
  return rows.map(({ id, recipient, payload, attempts, dueAt, lastError: error, createdAt }) => {
    const [way, key] = splitRecipient(recipient);
    const isIt = (row: { id: string }): boolean => row.id === key;
    const to = (way === "channel" ? channels.find(isIt)?.name : users.find(isIt)?.email) ?? "Removed";
    const { subject, path } = wordingOf(JSON.parse(payload));
    return { id, to, subject, path, status: statusOf(dueAt, error), attempts, error, at: createdAt.toISOString() };
  });
}

function statusOf(dueAt: Date | null, error: string | null): ShownDelivery["status"] {
  if (dueAt) return error ? "retrying" : "sending";
  return error ? "failed" : "delivered";
}
