import { dropDelivery, endAttempt } from "@/lib/commands/runner/record-delivery";
import type { MailConfig } from "@/lib/config/mail";
import type { Message } from "@/lib/domain/notifications/formats";
import { splitRecipient } from "@/lib/domain/notifications/notification";
import { retryAt, SEND_LIMIT_MS } from "@/lib/domain/notifications/retries";
import { oneLine } from "@/lib/domain/text";
import type { Delivery } from "@/lib/queries/deliveries";
import { database } from "@/lib/store/database";
import { unlessAborted } from "@/workers/runner/locks";
import type { Runner } from "@/workers/runner/runner";
import { compose } from "./compose";
import { sendEmail } from "./email";
import { sendWebhook } from "./webhook";

export interface Sender {
  runner: Pick<Runner, "name" | "config" | "shutdown">;
  mail: MailConfig | undefined;
}

type Send = (message: Message, signal: AbortSignal) => Promise<void>;

/** Tries once, and records how it went. An attempt that a shutdown cuts short is due again at the next start. */
export async function attempt(delivery: Delivery, { runner, mail }: Sender): Promise<void> {
  const send = await wayTo(delivery.recipient, mail);
  if (!send) return dropDelivery(delivery.id);

  const { id, notification, lastError } = delivery;
  const attempts = delivery.attempts + 1;
  const limit = new AbortController();
  const cut = (): void => limit.abort(new Error(`There was no answer within ${SEND_LIMIT_MS / 1000} seconds.`));
  const timer = setTimeout(cut, SEND_LIMIT_MS);
  runner.shutdown.addEventListener("abort", cut);
  try {
    runner.shutdown.throwIfAborted();
    const sending = compose(delivery, runner.config).then((message) => send(message, limit.signal));
    await unlessAborted(sending, limit.signal);
  } catch (error) {
    if (runner.shutdown.aborted) return await endAttempt(id, { attempts: attempts - 1, dueAt: new Date(), lastError });
    const dueAt = retryAt(notification, attempts, new Date());
    return await endAttempt(id, { attempts, dueAt, lastError: oneLine((error as Error).message, 300) });
  } finally {
    clearTimeout(timer);
    runner.shutdown.removeEventListener("abort", cut);
  }
  await endAttempt(id, { attempts, dueAt: null, lastError: null });
}

/** Asked at each attempt, since a person may have been disabled or have opted out since it was queued. */
async function wayTo(recipient: string, mail: MailConfig | undefined): Promise<Send | null> {
  const [way, id] = splitRecipient(recipient);
  const db = await database();
  if (way === "channel") {
    const channel = await db.channel.findUnique({ where: { id } });
    return channel && ((message, signal) => sendWebhook(channel, message, signal));
  }
  if (!mail) return null;
  const user = await db.user.findUnique({ where: { id, disabledAt: null, wantsEmail: true } });
  return user && ((message) => sendEmail(mail, user.email, message));
}
