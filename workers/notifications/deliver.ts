import { once } from "node:events";
import { Mutex } from "async-mutex";
import { beginAttempt, pruneDeliveries } from "@/lib/commands/runner/record-delivery";
import { type Delivery, nextDelivery } from "@/lib/queries/deliveries";
import { onRing } from "@/lib/store/bell";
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
      const next = await nextDelivery([...lanes.keys()]);
      if (!next) return;
      const wait = next.dueAt.getTime() - Date.now();
      if (wait > 0) {
        alarm = setTimeout(wake, Math.min(wait, PRUNE_MS));
        return;
      }
      await beginAttempt(next.id);
      lanes.set(next.recipient, send(next));
    }
  }

  async function send(delivery: Delivery): Promise<void> {
    await attempt(delivery, sender).catch(console.error);
    lanes.delete(delivery.recipient);
    wake();
  }

  const wake = (): void => void looking.runExclusive(look).catch(console.error);
  const prune = (): Promise<void> => pruneDeliveries().catch(console.error);
  await publish("mail-from", sender.mail?.from ?? "");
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
