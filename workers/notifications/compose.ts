import { publicUrl } from "@/lib/config/environment";
import type { RunnerConfig } from "@/lib/config/runner";
import type { Message } from "@/lib/domain/notifications/formats";
import type { Notification } from "@/lib/domain/notifications/notification";
import { wordingOf } from "@/lib/domain/notifications/wording";
import { redactAll } from "@/lib/domain/secrets/redact";
import type { Delivery } from "@/lib/queries/deliveries";
import { database } from "@/lib/store/database";
import { published } from "@/lib/store/notifications";
import { loadRepository } from "@/lib/store/repositories";
import { knownSecrets } from "@/workers/runner/known-secrets";

/** The link is made now, not when it was queued, so that it is right after a restart on another address. */
export async function compose({ id, notification: queued }: Delivery, config: RunnerConfig): Promise<Message> {
  const origin = publicUrl() ?? (await published("dashboard-url"));
  if (!origin) throw new Error("There is no address to link to; start the dashboard, or set COUNTERSIGN_PUBLIC_URL.");
  const notification = await withoutSecrets(queued, config);
  const { subject, lines, path } = wordingOf(notification);
  return { id, notification, subject, lines, origin, link: origin + path };
}

/** A title comes from the web process, which does not know the runner's secrets. */
async function withoutSecrets(notification: Notification, config: RunnerConfig): Promise<Notification> {
  if (notification.type === "test") return notification;
  const { task } = notification;
  const repository = await loadRepository(await database(), { name: task.repository });
  // A title that was cut short may end in the first half of one.
  const title = task.title.replace(/[!-~]+…$/, "…");
  return redactAll({ ...notification, task: { ...task, title } }, await knownSecrets(config, repository));
}
