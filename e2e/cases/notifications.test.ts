import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { SMTP_PASSWORD, startMailServer, startReceiver } from "../../workers/notifications/testing/receivers";
import { type Installation, startInstallation } from "../testing/installation";
import type { Person } from "../testing/person";

let smtp: Awaited<ReturnType<typeof startMailServer>>;
let installation: Installation;
let admin: Person;
const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 50 });

beforeAll(async () => {
  smtp = await startMailServer();
  installation = await startInstallation({ env: smtp.env() });
  admin = await installation.person("admin");
  // Its tasks stop at once, with no build.
  await admin.call("/repositories", { name: "gone", path: join(installation.root, "gone") });
});

afterAll(async () => {
  await installation?.stop();
  smtp?.stop();
});

async function addChannel(answer, onTestFinished) {
  const { url, requests, stop } = await startReceiver(answer);
  const { id, secret } = await admin.call("/channels", { name: "Hook", format: "json", url });
  onTestFinished(() => admin.send(`/channels/${id}`, undefined, "DELETE").then(stop));
  return { requests, verified: () => requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers)) };
}

test("a stop and an abort are mailed to those they concern, with a link to where the server listens", async () => {
  const member = await installation.person("member");
  const id = await member.request("gone", "Mail me");
  await member.settled(id);
  await admin.decide(id, "abort");
  await until(() =>
    expect(smtp.mails.map(({ to, subject }) => `${to} ${subject}`).sort()).toEqual([
      "admin@example.com Blocked · Mail me",
      "member@example.com Aborted · Mail me",
      "member@example.com Blocked · Mail me",
    ]),
  );
  for (const { body } of smtp.mails) expect(body).toContain(`${installation.url}/tasks/${id}`);

  const files = readdirSync(installation.dataDir, { withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ name }) => readFileSync(join(installation.dataDir, name), "latin1")).join();
  expect(stored).toContain("Mail me");
  for (const password of [SMTP_PASSWORD, encodeURIComponent(SMTP_PASSWORD)]) {
    expect((stored + installation.output()).includes(password)).toBe(false);
  }
});

test("a webhook that was in flight when the worker was killed comes again under its ID", async ({ onTestFinished }) => {
  const { requests, verified } = await addChannel((response, count) => count > 1 && response.end(), onTestFinished);
  const id = await admin.request("gone", "Survive");
  await until(() => expect(requests).toHaveLength(1));
  const worker = await execa("pgrep", ["-P", String(installation.pid)]);
  process.kill(Number(worker.stdout), "SIGKILL");

  await until(() => expect(requests).toHaveLength(2));
  expect(installation.output()).toContain("The worker stopped (SIGKILL)");
  expect(requests[1].headers["webhook-id"]).toBe(requests[0].headers["webhook-id"]);
  expect(verified()[1]).toMatchObject({ type: "task.stopped", data: { url: `${installation.url}/tasks/${id}` } });
});

test("an endpoint that does not answer is hung up on, and tried again by itself", async ({ onTestFinished }) => {
  let hungUp = false;
  const answer = (response, count) => (count > 1 ? response.end() : response.on("close", () => (hungUp = true)));
  const { requests, verified } = await addChannel(answer, onTestFinished);
  await admin.request("gone", "Wait for nobody");
  await until(() => expect(requests).toHaveLength(2));
  expect(hungUp).toBe(true);
  expect(verified()[1]).toEqual(verified()[0]);
});
