import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

/** A webhook's other end. `answer` gets the number of the request, from 1. */
export async function startReceiver(answer = (response: ServerResponse, _count: number): unknown => response.end()) {
  const requests: { headers: Record<string, string>; body: string; path?: string }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ headers: request.headers as Record<string, string>, body: await text(request), path: request.url });
    answer(response, requests.length);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hooks/private-path`;
  return { url, requests, stop: () => server.close().closeAllConnections() };
}

export const SMTP_PASSWORD = "p@ss/word:of the relay";

/** It takes mail only from a client that signs in. */
export async function startMailServer() {
  const mails: { to: string[]; head: string; subject: string; body: string }[] = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ password }, _, done) =>
      password === SMTP_PASSWORD ? done(null, { user: "relay" }) : done(new Error(`Wrong password ${password}`)),
    async onData(stream, { envelope }, done) {
      const raw = await text(stream);
      const split = raw.indexOf("\r\n\r\n");
      const head = raw.slice(0, split).replace(/\r\n[ \t]/g, " ");
      const subject = decodeWords(/^Subject: (.*)$/m.exec(head)?.[1] ?? "");
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), head, subject, body: unquote(raw.slice(split)) });
      done();
    },
  });
  // A worker that is killed resets its connection.
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const env = (password = SMTP_PASSWORD) => ({
    COUNTERSIGN_SMTP_URL: `smtp://relay:${encodeURIComponent(password)}@127.0.0.1:${server.server.address().port}`,
    COUNTERSIGN_MAIL_FROM: "Countersign <countersign@example.com>",
  });
  return { env, mails, stop: () => server.close() };
}

/** RFC 2047, once, as a mail program does. */
export function decodeWords(header: string) {
  return header.replace(/=\?UTF-8\?([QB])\?([^?]*)\?=( (?==\?))?/g, (_, encoding, word) =>
    encoding === "B" ? Buffer.from(word, "base64").toString() : unquote(word.replaceAll("_", " ")),
  );
}

function unquote(quoted: string) {
  const bytes = quoted.replaceAll("=\r\n", "").replace(/=([\dA-F]{2})/g, (_, hex) => String.fromCharCode(+`0x${hex}`));
  return Buffer.from(bytes, "latin1").toString();
}
