import { once } from "node:events";
import { Mutex } from "async-mutex";
import { beginAttempt, pruneDeliveries } from "@/lib/commands/runner/record-delivery";
import { databaseUrl } from "@/lib/config/environment";
import { type Delivery, nextDelivery } from "@/lib/queries/deliveries";
import { onRing } from "@/lib/store/bell";
import { database } from "@/lib/store/database";
import { publish } from "@/lib/store/notifications";
import { attempt, type Sender } from "./attempt";

const PRUNE_MS = 3_600_000;

/** Sends each notification when it is due. Every recipient has a lane, so a dead one holds up only its own. */
export async function deliverNotifications(sender: Sender): Promise<void> {
  const { shutdown } = sender.runner;
  const lanes = new Map<string, Promise<void>>();
  const looking = new Mutex();
  let alarm: NodeJS.Timeout | undefined;

  async function look(): Promise<void> {
    clearTimeout(alarm);
    while (!shutdown.aborted) {
      const next = await nextDelivery([...lanes.keys()], await servedElsewhere(sender));
      if (!next) return;
      const wait = next.dueAt.getTime() - Date.now();
      if (wait > 0) {
        alarm = setTimeout(wake, Math.min(wait, PRUNE_MS));
        return;
      }
      if (await beginAttempt(next)) lanes.set(next.recipient, send(next));
    }
  }

  async function send(delivery: Delivery): Promise<void> {
    await attempt(delivery, sender).catch(console.error);
    lanes.delete(delivery.recipient);
    wake();
  }

  const wake = (): void => void looking.runExclusive(look).catch(console.error);
  const prune = (): Promise<void> => pruneDeliveries().catch(console.error);
  await announceMail(sender).catch(console.error);
  await prune();
  const pruning = setInterval(prune, PRUNE_MS);
  const stopListening = onRing(wake);
  wake();
  if (!shutdown.aborted) await once(shutdown, "abort");
  stopListening();
  clearInterval(pruning);
  await looking.waitForUnlock();
  clearTimeout(alarm);
  await Promise.all(lanes.values());
}

/** Only a repository's own runner knows the secrets that its notifications must not carry. */
async function servedElsewhere({ runner }: Sender): Promise<string[]> {
  if (!databaseUrl()) return [];
  const rows = await (await database()).repository.findMany({ select: { name: true, runner: true } });
  return rows.filter((row) => row.runner !== runner.name).map(({ name }) => name);
}

/** One runner without mail must not make the dashboard say that none has it. */
async function announceMail({ runner, mail }: Sender): Promise<void> {
  const others = databaseUrl() ? await (await database()).runner.count({ where: { name: { not: runner.name } } }) : 0;
  if (mail || others === 0) await publish("mail-from", mail?.from ?? "");
}
