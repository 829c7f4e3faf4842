import { Webhook } from "standardwebhooks";
import type { Channel, Format } from "@/lib/domain/notifications/channel";
import { FORMATS, type Message } from "@/lib/domain/notifications/formats";

/** Errors hold neither the address, which may be a secret, nor the answer's body, which is never read. */
export async function sendWebhook(channel: Channel, message: Message, signal: AbortSignal): Promise<void> {
  const { headers, body } = FORMATS[channel.format as Format](message);
  const now = new Date();
  const signed = {
    "user-agent": "Countersign",
    "webhook-id": message.id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Webhook(channel.secret).sign(message.id, now, body),
  };
  const request = { method: "POST", headers: { ...headers, ...signed }, body, redirect: "manual", signal } as const;
  const response = await fetch(channel.url, request).catch(unreachable);
  await response.body?.cancel().catch(() => {});
  if (response.ok) return;
  const redirects = response.status >= 300 && response.status < 400;
  throw new Error(`The address answered ${response.status}${redirects ? ", and redirects are not followed" : ""}.`);
}

function unreachable({ cause }: { cause?: NodeJS.ErrnoException }): never {
  throw new Error(`The address could not be reached (${cause?.code ?? cause?.message ?? "no cause given"}).`);
}
