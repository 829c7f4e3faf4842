import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { RATE, secondsToWait } from "@/lib/auth/rate";
import { createToken } from "@/lib/auth/tokens";
import { createUser } from "@/lib/auth/users";
import { createTask } from "@/lib/commands/people/create-task";
import { issueToken, revokeToken } from "@/lib/commands/people/manage-tokens";
import { seedTask } from "@/lib/queries/testing/seed";
import { listTokens } from "@/lib/queries/tokens";
import { database } from "@/lib/store/database";
import { DATABASES, useDatabase } from "@/lib/store/testing/databases";
import { handler } from "./handler";
import { requireScope } from "./scopes";

const DAY = 86_400_000;
const person = async (role) => ({
  ...(await createUser({ email: `${role}@example.com`, password: "a long password", role })),
  via: "session",
});
const call = (token, method = "GET", path = "/tasks") =>
  handler(async () => ({}))(
    new Request(`http://127.0.0.1/api/v1${path}`, { method, headers: { authorization: `Bearer ${token}` } }),
    { params: Promise.resolve({}) },
  );
const codeOf = async (answer) => (await (await answer).json()).error?.code;
const pass = (ms) => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
  onTestFinished(() => vi.useRealTimers());
};

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);
  let member: Awaited<ReturnType<typeof person>>;
  beforeEach(async () => {
    member = await person("member");
  });

  test("each scope opens its own routes and no others", async () => {
    const calls = [
      "GET /tasks",
      "GET /tasks/TASK-A",
      "GET /tasks/TASK-A/evidence/receipt.json",
      "GET /tasks/TASK-A/activity",
      "HEAD /events",
      "POST /tasks",
      "POST /rpc",
    ];
    const opened = async (scopes) => {
      const token = await createToken(member.email, { scopes });
      const answers = await Promise.all(calls.map((route) => call(token, ...route.split(" "))));
      return calls.filter((_, at) => answers[at].ok);
    };
    expect(await opened(undefined)).toEqual(calls.slice(0, 6));
    expect(await opened(["read"])).toEqual(calls.slice(0, 5));
    expect(await opened(["write"])).toEqual(["POST /tasks"]);
    expect(await opened(["review"])).toEqual(["GET /tasks", "GET /tasks/TASK-A", "POST /rpc"]);
    expect(() => requireScope(member, "POST", "/api/v1/rpc")).toThrow("review scope");
    await expect(opened(["read", "review"])).rejects.toThrow("stays blind");
  });

  test("a token notes its use, and ends when it expires", async () => {
    const [usual, lasting] = [await createToken(member.email), await createToken(member.email, { days: null })];
    pass(89 * DAY);
    expect(await codeOf(call(usual))).toBeUndefined();
    expect((await listTokens()).filter(({ lastUsedAt }) => lastUsedAt)).toHaveLength(1);
    vi.setSystemTime(Date.now() + DAY);
    expect([await codeOf(call(usual)), await codeOf(call(lasting))]).toEqual(["auth.expired", undefined]);
  });

  test("only its owner or an admin revokes a token, only an admin makes a review token, and no token does either", async () => {
    const [approver, admin] = [await person("approver"), await person("admin")];
    const { token } = await issueToken(member, { name: "CI" });
    const [{ id }] = await listTokens(member.id);
    await expect(revokeToken(approver, id)).rejects.toMatchObject({ code: "missing.token" });
    await expect(revokeToken({ ...admin, via: "token" }, id)).rejects.toMatchObject({ code: "forbidden.token" });
    await expect(issueToken({ ...admin, via: "token" }, {})).rejects.toMatchObject({ code: "forbidden.token" });
    await expect(issueToken(approver, { scopes: ["review"] })).rejects.toMatchObject({ code: "forbidden.role" });
    await issueToken(admin, { scopes: ["review"] });
    expect(await codeOf(call(token))).toBeUndefined();
    await revokeToken(admin, id);
    expect(await codeOf(call(token))).toBe("auth.required");
  });

  test("an idempotency key makes one task, however often and at once it is sent", async () => {
    const body = { repo: (await seedTask()).repository.name, request: "Fix it." };
    const sent = await Promise.all(Array.from({ length: 5 }, () => createTask(member, body, "key")));
    expect(new Set(sent.map(({ id }) => id)).size).toBe(1);
    expect(await (await database()).task.count()).toBe(2);
    await expect(createTask(member, { ...body, priority: 1 }, "key")).rejects.toThrow(sent[0].id);
    await expect(createTask(member, body, "")).rejects.toThrow("Idempotency-Key is not valid");
    expect((await createTask(await person("admin"), body, "key")).id).not.toBe(sent[0].id);
    pass(8 * DAY);
    expect((await createTask(member, body, "key")).id).not.toBe(sent[0].id);
  });

  test("past the rate limit a person's tokens are told how long to wait, and their browser goes on", async () => {
    const token = await createToken(member.email);
    pass(0);
    for (let sent = 1; sent < RATE.requests; sent++) await secondsToWait({ ...member, via: "token" });
    expect((await call(token)).status).toBe(200);
    const refused = await call(token);
    expect([refused.status, refused.headers.get("Retry-After")]).toEqual([429, String(RATE.seconds)]);
    expect(await secondsToWait(member)).toBe(0);
    vi.setSystemTime(Date.now() + RATE.seconds * 1000 + 1);
    expect((await call(token)).status).toBe(200);
  });
});
