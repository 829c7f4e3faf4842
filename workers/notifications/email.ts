import type { MailConfig } from "@/lib/config/mail";
import type { Message } from "@/lib/domain/notifications/formats";
import { SEND_LIMIT_MS } from "@/lib/domain/notifications/retries";
import { redact } from "@/lib/domain/secrets/redact";

/** Plain text only, so nothing in it can be markup. */
export async function sendEmail({ from, server }: MailConfig, address: string, message: Message): Promise<void> {
  const { id, subject, lines, link, origin } = message;
  // Most installations send no mail, and need not load it.
  const { createTransport } = await import("nodemailer");
  const limits = { connectionTimeout: SEND_LIMIT_MS, greetingTimeout: SEND_LIMIT_MS, socketTimeout: SEND_LIMIT_MS };
  await createTransport({ ...server, ...limits })
    .sendMail({
      from,
      to: { name: "", address },
      subject,
      messageId: `<${id}@countersign.invalid>`,
      headers: { "Auto-Submitted": "auto-generated" },
      text: [
        subject,
        "",
        ...lines,
        "",
        link,
        "",
        "-- ",
        `A reply decides nothing. Turn these off at ${origin}/account`,
      ].join("\n"),
    })
    .catch(async (error: Error) => {
      // A server may repeat what it was sent.
      const cause = await redact(error.message, server.auth ? [server.auth.pass] : []);
      throw new Error(`The mail server did not take it: ${cause}`);
    });
}
