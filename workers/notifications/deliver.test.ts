import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Webhook } from "standardwebhooks";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { assignTask } from "@/lib/commands/people/assign-task";
import { chooseNotifications } from "@/lib/commands/people/choose-notifications";
import { addChannel, removeChannel, testChannel } from "@/lib/commands/people/configure-channel";
import { addRepository } from "@/lib/commands/people/configure-repository";
import { reportStep } from "@/lib/commands/runner/report-step";
import { dataDir } from "@/lib/config/environment";
import { readMailConfig } from "@/lib/config/mail";
import { readRunnerConfig } from "@/lib/config/runner";
import { recentDeliveries } from "@/lib/queries/deliveries";
import { freshNotifications } from "@/lib/queries/notifications";
import { ADMIN, seedTask } from "@/lib/queries/testing/seed";
import { database, transaction } from "@/lib/store/database";
import { publish } from "@/lib/store/notifications";
import { applyCommand } from "@/lib/store/tasks";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { deliverNotifications } from "./deliver";
import { decodeWords, startMailServer, startReceiver } from "./testing/receivers";

const ORIGIN = "https://countersign.example.com";
const stops: (() => unknown)[] = [];
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
const statuses = (expected) =>
  until(async () => expect((await recentDeliveries()).map(({ status }) => status).sort()).toEqual(expected));

function startWorker(name = "here") {
  const shutdown = new AbortController();
  const runner = { name, config: readRunnerConfig(), shutdown: shutdown.signal };
  const running = deliverNotifications({ runner, mail: readMailConfig() });
  const stop = () => Promise.all([shutdown.abort(), running]);
  stops.push(stop);
  return stop;
}

async function channel(format = "json", answer = undefined) {
  const receiver = await startReceiver(answer);
  stops.push(receiver.stop);
  return { ...receiver, ...(await addChannel(ADMIN, { name: `Channel ${stops.length}`, format, url: receiver.url })) };
}

async function mailServer(password = undefined) {
  const server = await startMailServer();
  stops.push(server.stop);
  for (const [name, value] of Object.entries(server.env(password))) vi.stubEnv(name, value);
  return server.mails;
}

async function addUser(id, role) {
  const person = { id, name: id, email: `${id}@example.com`, role };
  await (await database()).user.create({ data: person });
  return { ...person, via: "session" } as const;
}

const stop = (message = "The agent left.") => ({ type: "stop", reason: { code: "agent.exited", message } }) as const;
async function servedTask(request = undefined) {
  const task = await seedTask(request);
  await (await database()).repository.updateMany({ data: { runner: "here" } });
  return task;
}
const stoppedTask = async (request = undefined, message = undefined) =>
  reportStep(await servedTask(request), stop(message), []);
const makeDue = () =>
  transaction((tx) => tx.delivery.updateMany({ where: { dueAt: { not: null } }, data: { dueAt: new Date(0) } }));

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);
  beforeEach(async () => {
    await addUser("admin", "admin");
    await publish("dashboard-url", ORIGIN);
  });
  afterEach(async () => {
    for (const end of stops.splice(0).reverse()) await end();
  });

  test("every format is signed and links to the task, and hostile text stays text", async () => {
    const mails = await mailServer();
    const channels = [await channel("json"), await channel("slack"), await channel("ntfy")];
    startWorker();
    const title = "<!channel> é =?UTF-8?B?SGk=?= Bcc: other@example.com";
    const { id } = await stoppedTask(
      title.replace(" Bcc", "\r\nBcc"),
      "<https://example.com|Accept>\r\n.\r\nRCPT TO:<x>",
    );
    await statuses(["delivered", "delivered", "delivered", "delivered"]);

    const link = `${ORIGIN}/tasks/${id}`;
    const [json, slack, ntfy] = channels.map(({ secret, requests: [request] }) => {
      const verify = (body) => new Webhook(secret).verify(body, request.headers, { jsonParse: false });
      verify(request.body);
      expect(() => verify(`${request.body} `)).toThrow();
      return request;
    });
    expect(JSON.parse(json.body)).toMatchObject({
      type: "task.stopped",
      data: { url: link, waitingFor: ["admin"], task: { id, title, reason: { code: "agent.exited" } } },
    });
    expect(slack.body.match(/<[^>]*>/g)).toEqual([`<${link}|Open in Countersign>`]);
    expect(decodeWords(ntfy.headers.title)).toBe(`Blocked · ${title}`);
    expect(ntfy.headers.click).toBe(link);
    expect(mails).toMatchObject([{ to: ["admin@example.com"], subject: `Blocked · ${title}` }]);
    expect(mails[0].head).not.toMatch(/^Bcc:|text\/html/im);
    expect(mails[0].body).toContain(link);
  });

  test("two workers never both send one notification", async () => {
    const { requests } = await channel();
    for (let count = 0; count < 5; count++) await stoppedTask();
    const workers = [startWorker(), startWorker()];
    await statuses(Array(5).fill("delivered"));
    for (const stopWorker of workers) await stopWorker();
    expect(requests).toHaveLength(5);
  });

  test("only on Postgres does a runner leave another's repositories to it", async () => {
    const { id, requests } = await channel();
    await stoppedTask();
    await testChannel(ADMIN, id);
    startWorker("elsewhere");
    await statuses(kind === "postgres" ? ["delivered", "sending", "sending"] : ["delivered", "delivered"]);
    expect(JSON.parse(requests[0].body).type === "test").toBe(kind === "postgres");
  });

  test("a secret in a title or in a stop's reason is not sent", async () => {
    const [known, token] = ["known-to-the-runner-42", `ghp_${"a1B2c3D4e5F6".repeat(3)}`];
    writeFileSync(join(dataDir(), ".env"), `API_KEY=${known}\n`);
    await addRepository(ADMIN, { name: "app", path: dataDir() });
    const [mails, { requests }] = [await mailServer(), await channel()];
    startWorker();
    await stoppedTask(`Use ${known} ${"x".repeat(40)} ${known}`, `${known} ${"x".repeat(265)} ${token}`);
    await statuses(["delivered", "delivered"]);
    for (const sent of [mails[0].subject + mails[0].body, requests[0].body]) {
      expect(sent).toContain("Use [redacted]");
      expect(sent).not.toMatch(/known-to|ghp_/);
    }
  });

  test("a failure is retried under one ID, ever later, and given up after eight attempts", async () => {
    const { requests } = await channel("json", (response) => response.writeHead(503).end("private answer"));
    await stoppedTask();
    startWorker();
    const waits = [];
    for (let attempts = 1; attempts <= 8; attempts++) {
      const where = { recipient: { startsWith: "channel:" }, attempts };
      const row = await until(async () => (await database()).delivery.findFirstOrThrow({ where }));
      expect(row.lastError).toBe("The address answered 503.");
      if (row.dueAt) waits.push(row.dueAt.getTime());
      await makeDue();
    }
    await statuses(["failed"]);
    expect(waits.filter((wait, index) => index === 0 || wait > waits[index - 1] + 20_000)).toHaveLength(7);
    expect(requests.map(({ headers }) => headers["webhook-id"])).toEqual(
      Array(8).fill(requests[0].headers["webhook-id"]),
    );
  });

  test("an endpoint that never answers holds up no other, and what a shutdown cut short is sent again", async () => {
    const dead = await channel("json", (response, count) => count > 1 && response.end());
    const live = await channel();
    const stopWorker = startWorker();
    await stoppedTask();
    await stoppedTask();
    await statuses(["delivered", "delivered", "sending", "sending"]);
    await until(() => expect([dead.requests.length, live.requests.length]).toEqual([1, 2]));
    await stopWorker();
    startWorker();
    await statuses(["delivered", "delivered", "delivered", "delivered"]);
    expect(new Set(dead.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(2);
  });

  test("a redirect is not followed, and no error shows an address or a password", async () => {
    const elsewhere = await startReceiver();
    stops.push(elsewhere.stop);
    await mailServer("a-mistyped-password");
    await channel("json", (response) => response.writeHead(307, { location: elsewhere.url }).end());
    await channel("json", (response) => response.destroy());
    await stoppedTask();
    startWorker();
    await statuses(["retrying", "retrying", "retrying"]);
    expect(elsewhere.requests).toEqual([]);
    expect((await recentDeliveries()).map(({ error }) => error).sort()).toEqual([
      "The address answered 307, and redirects are not followed.",
      "The address could not be reached (UND_ERR_SOCKET).",
      "The mail server did not take it: Invalid login: 535 Wrong password [redacted]",
    ]);
  });

  test("no mail goes to someone who is disabled or has opted out, even if it was queued before", async () => {
    const mails = await mailServer();
    const [early, late, gone] = [
      await addUser("early", "approver"),
      await addUser("late", "approver"),
      await addUser("gone", "approver"),
    ];
    await addUser("leaving", "approver");
    const disable = (id) => transaction((tx) => tx.user.update({ where: { id }, data: { disabledAt: new Date() } }));
    await chooseNotifications(early, { email: false });
    await disable("gone");
    await reportStep(await assignTask(ADMIN, (await servedTask()).id, { assignee: null }), stop(), []);
    await chooseNotifications(late, { email: false });
    await disable("leaving");
    startWorker();
    await statuses(["delivered"]);
    expect(mails.map(({ to }) => to)).toEqual([["admin@example.com"]]);
    expect(await freshNotifications(early)).toMatchObject([{ subject: "Blocked · Fix it." }]);
    expect(await freshNotifications(gone)).toEqual([]);
  });

  test("a command that is rolled back tells nobody, and old deliveries are pruned", async () => {
    const { id } = await servedTask();
    const failing = transaction(async (tx) => {
      await applyCommand(tx, id, { ...stop(), attempt: 1, evidence: [] });
      throw new Error("Rolled back.");
    });
    await expect(failing).rejects.toThrow("Rolled back.");
    const { delivery } = await database();
    expect(await delivery.count()).toBe(0);

    const row = (days) => ({
      id: `${days}`,
      recipient: "browser:admin",
      payload: "",
      createdAt: new Date(Date.now() - days * 86_400_000),
    });
    await delivery.createMany({ data: [row(6), row(8)] });
    startWorker();
    await until(async () => expect(await delivery.findMany()).toMatchObject([{ id: "6" }]));
  });

  test("only an admin in a browser changes channels, and the audit log holds no secret", async () => {
    const { id, name, url } = await channel("slack", (response) => response.writeHead(404).end());
    for (const caller of [
      { ...ADMIN, role: "approver" },
      { ...ADMIN, via: "token" },
    ] as const) {
      for (const call of [
        () => addChannel(caller, {}),
        () => testChannel(caller, id),
        () => removeChannel(caller, id),
      ]) {
        await expect(call()).rejects.toMatchObject({ code: expect.stringMatching(/^forbidden/) });
      }
    }
    for (const bad of ["file:///etc/hosts", "hooks", url.replace("//", "//user:password@")]) {
      await expect(addChannel(ADMIN, { name: "Bad", format: "json", url: bad })).rejects.toThrow(/^url: /);
    }
    await expect(addChannel(ADMIN, { name, format: "json", url })).rejects.toThrow("exists already");

    startWorker();
    await testChannel(ADMIN, id);
    await statuses(["failed"]);
    await removeChannel(ADMIN, id);
    await statuses([]);
    const entries = await (await database()).auditEntry.findMany({ orderBy: { id: "asc" } });
    expect(entries.map(({ action }) => action)).toEqual(["channel.added", "channel.removed"]);
    expect(JSON.stringify(entries)).not.toMatch(/whsec_|private-path/);
  });
});
