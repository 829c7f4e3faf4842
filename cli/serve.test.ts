import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { completeSetup } from "@/lib/auth/setup-link";
import { signInAt } from "@/lib/auth/testing/sign-in";
import { createUser } from "@/lib/auth/users";
import { dataDir } from "@/lib/config/environment";
import { database } from "@/lib/store/database";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { childrenOf, countersign, isRunning, launch } from "./testing/countersign";

const admin = { email: "admin@example.com", password: "a long password", role: "admin" };
const PATIENTLY = { timeout: 60_000 };

async function serve(command: string, ...args: string[]) {
  const server = launch([command, "--port", "0", ...args]);
  return { ...server, url: await server.printed(/http:\/\/127\.0\.0\.1:\d+/) };
}

const listTasks = async (url: string, cookie = "") =>
  (await fetch(`${url}/api/v1/tasks`, { headers: { cookie } })).status;

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("the printed link makes the admin, who signs in under both local names and stays so over a restart", async () => {
    const first = await serve("web");
    await completeSetup(await first.printed(/(?<=\/setup\?token=)\S+/), admin);
    expect(await listTasks(first.url)).toBe(401);
    let cookie: string;
    for (const origin of [first.url, first.url.replace("127.0.0.1", "localhost")]) {
      const session = await signInAt(origin, admin);
      expect(new URL(session.location).origin).toBe(origin);
      expect(await listTasks(origin, session.cookie)).toBe(200);
      cookie = session.cookie;
    }
    first.child.kill("SIGINT");
    expect(await first.child).toMatchObject({ exitCode: 0 });

    const second = await serve("web");
    expect(await listTasks(second.url, cookie)).toBe(200);
    expect(second.output()).not.toContain("/setup");
  });
});

describe("the server", () => {
  useDatabase("sqlite");

  test("signs in behind its public URL, refuses other host names, and cannot be framed", async () => {
    await createUser(admin);
    const { url } = await serve("web", "--public-url", "https://example.com");
    const viaProxy = (request: Request) => {
      request.headers.set("x-forwarded-proto", "https");
      return fetch(request);
    };
    const { cookie, location } = await signInAt(url, admin, viaProxy);
    expect(location).toBe("https://example.com");
    expect(cookie).toContain("__Secure-authjs.session-token=");
    expect(await listTasks(url, cookie)).toBe(200);

    const [rebound] = await once(get(`${url}/api/health`, { headers: { host: "example.net" } }), "response");
    expect(rebound.resume().statusCode).toBe(403);
    const { headers } = await fetch(`${url}/sign-in`);
    expect(headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  });

  test("names a port in use, and has touched nothing", async () => {
    const other = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void other.close());
    await once(other, "listening");
    const { port } = other.address();
    const all = `Port ${port} is already in use; stop what is using it, or choose another with --port.`;
    expect(await countersign(["start", "--port", String(port)])).toMatchObject({ exitCode: 1, all });
    expect(existsSync(join(dataDir(), "countersign.db"))).toBe(false);
  });

  test("does not start on a broken runner.json", async () => {
    writeFileSync(join(dataDir(), "runner.json"), '{ "slots": "two" }');
    const all = expect.stringMatching(/^\S+runner\.json is not valid: slots: .*$/);
    expect(await countersign(["start", "--port", "0"])).toMatchObject({ exitCode: 1, all });
  });

  test.each(["SIGTERM", "SIGKILL"])("restarts a killed worker, and takes it along on %s", async (signal) => {
    const { child, printed } = await serve("start");
    const [killed] = await childrenOf(child.pid);
    process.kill(killed, "SIGKILL");
    await printed(/The worker stopped \(SIGKILL\); starting it again/);
    await expect.poll(() => childrenOf(child.pid), PATIENTLY).toHaveLength(1);
    const [worker] = await childrenOf(child.pid);
    expect(await isRunning(worker)).toBe(true);
    child.kill(signal);
    await expect.poll(() => isRunning(worker), PATIENTLY).toBe(false);
  });

  test("refuses a second worker on a data folder, but not the one after a killed one", async () => {
    const db = await database();
    const first = launch(["worker"]);
    await expect.poll(() => db.runner.count(), PATIENTLY).toBe(1);
    const all = `Another worker is using ${dataDir()}; stop it first, or choose another --data-dir.`;
    const seconds = await Promise.all([countersign(["worker"]), countersign(["start", "--port", "0"])]);
    for (const second of seconds) expect(second).toMatchObject({ exitCode: 1, all });

    await db.runner.deleteMany();
    first.child.kill("SIGKILL");
    const next = launch(["worker"]);
    await expect.poll(() => db.runner.count(), PATIENTLY).toBe(1);
    next.child.kill("SIGTERM");
    expect(await next.child).toMatchObject({ exitCode: 0, all: "" });
  });
});
