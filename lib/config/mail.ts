import { Fault } from "@/lib/domain/reasons";

export interface MailConfig {
  from: string;
  server: { host: string; port: number; secure: boolean; requireTLS: boolean; auth?: { user: string; pass: string } };
}

/** Undefined when e-mail is not set up. No error repeats the URL, since it may hold a password. */
export function readMailConfig(): MailConfig | undefined {
  const { COUNTERSIGN_SMTP_URL: text, COUNTERSIGN_MAIL_FROM: from = "" } = process.env;
  if (!text) return undefined;
  const server = serverAt(text);
  if (/^[^\n]*[^\s@]@[^\s@][^\n]*$/.test(from)) return { from, server };
  throw new Fault("setup.mail", "Set COUNTERSIGN_MAIL_FROM to the sender's address, such as countersign@example.com.");
}

function serverAt(text: string): MailConfig["server"] {
  try {
    const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(text);
    if (!/^smtps?:$/.test(protocol) || !hostname || !/^\/?$/.test(pathname + search + hash)) throw new TypeError();
    const host = hostname.replace(/^\[|\]$/g, "");
    const secure = protocol === "smtps:";
    const auth = username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : undefined;
    // A password never leaves this machine unencrypted.
    const requireTLS = auth !== undefined && !["localhost", "127.0.0.1", "::1"].includes(host);
    return { host, port: Number(port) || (secure ? 465 : 587), secure, requireTLS, auth };
  } catch {
    throw new Fault(
      "setup.mail",
      "COUNTERSIGN_SMTP_URL must look like smtp://user:password@host:587 or smtps://host, with the password percent-encoded.",
    );
  }
}
