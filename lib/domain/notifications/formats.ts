import { oneLine } from "../text";
import type { Format } from "./channel";
import type { Notification } from "./notification";
import { LONGEST_REASON, type Wording } from "./wording";

/** A notification that is ready to leave. Its `id` is the same at every attempt. */
export interface Message extends Omit<Wording, "path"> {
  id: string;
  notification: Notification;
  origin: string;
  link: string;
}

interface Post {
  headers: Record<string, string>;
  body: string;
}

export const FORMATS: Record<Format, (message: Message) => Post> = { json, slack, ntfy };

function json({ notification, subject, link }: Message): Post {
  const { type, at: timestamp } = notification;
  const data = { summary: subject, url: link };
  if (notification.type === "test") return asJson({ type, timestamp, data });
  const { task, waitingFor } = notification;
  const reason = task.reason && { ...task.reason, message: oneLine(task.reason.message, LONGEST_REASON) };
  return asJson({ type, timestamp, data: { ...data, task: { ...task, reason }, waitingFor } });
}

/** Only our own link is markup. */
function slack({ subject, lines, link }: Message): Post {
  const plain = (text: string): object => ({ type: "plain_text", text: escapeSlack(text), emoji: false });
  return asJson({
    text: escapeSlack(`${subject}\n${link}`),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      { type: "section", text: plain(subject) },
      { type: "context", elements: lines.map(plain) },
      { type: "section", text: { type: "mrkdwn", text: `<${link}|Open in Countersign>`, verbatim: true } },
    ],
  });
}

/** The title is an RFC 2047 word, which ntfy decodes: a header holds only ASCII. */
function ntfy({ subject, lines, link }: Message): Post {
  const title = `=?UTF-8?B?${Buffer.from(subject).toString("base64")}?=`;
  return { headers: { "content-type": "text/plain; charset=utf-8", title, click: link }, body: lines.join("\n") };
}

function asJson(value: object): Post {
  return { headers: { "content-type": "application/json" }, body: JSON.stringify(value) };
}

function escapeSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
