import { mkdirSync } from "node:fs";
import { join as joinPath } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { addRepository, addSample } from "@/lib/commands/people/configure-repository";
import { removeRunner } from "@/lib/commands/people/remove-runner";
import { join } from "@/lib/commands/runner/join";
import { recordHeartbeat, recordStop } from "@/lib/commands/runner/record-heartbeat";
import { dataDir } from "@/lib/config/environment";
import { listRunners, runnerOf, runnerStatus } from "@/lib/queries/runner";
import { ADMIN } from "@/lib/queries/testing/seed";
import { ring } from "@/lib/store/bell";
import { database } from "@/lib/store/database";
import { takeJobs } from "@/lib/store/jobs";
import { loadRepository } from "@/lib/store/repositories";
import { useDatabase } from "@/lib/store/testing/databases";
import { takeRepositories } from "./repositories";

const info = (...agents: string[]) => ({
  agents: agents.map((name) => ({ name })),
  sandbox: "required",
  problem: null,
});
const enlist = (name, folder = name, ...agents) =>
  join({ name, folder, instance: crypto.randomUUID() }, info(...agents));
const repository = async (name = "app") => loadRepository(await database(), { name });
const soon = (name = "app") => expect.poll(() => repository(name), { timeout: 60_000 });

/** Call it after `useDatabase`, so that the runners stop before the database goes. */
function useRunners() {
  const stops = [];
  afterEach(async () => {
    vi.useRealTimers();
    for (const stop of stops.splice(0)) await stop();
  });
  return (name: string) => {
    const shutdown = new AbortController();
    const running = takeRepositories({ name, shutdown: shutdown.signal });
    stops.push(() => Promise.all([shutdown.abort(), running]));
  };
}

describe("on SQLite", () => {
  useDatabase("sqlite");
  const start = useRunners();

  test("the only worker takes every repository, whatever it was called before", async () => {
    await recordHeartbeat("old-host", info());
    await addRepository(ADMIN, { name: "app", path: "/nowhere", runner: "old-host" });
    start("new-host");
    await soon().toMatchObject({ runner: "new-host" });
    expect(await listRunners()).toEqual([]);
  });

  test("a sample that was left on another machine is copied again", async () => {
    await addSample(ADMIN);
    await (await database()).repository.updateMany({ data: { path: "/nowhere" } });
    start("here");
    await soon("sample").toMatchObject({ runner: "here", path: "" });
    expect(await takeJobs("here")).toHaveLength(2);
  });
});

describe("on Postgres", () => {
  useDatabase("postgres");
  const start = useRunners();

  test("a runner takes what is free and on its machine, and says what nobody can see", async () => {
    await enlist("other");
    await addRepository(ADMIN, { name: "theirs", path: dataDir(), runner: "other" });
    await addRepository(ADMIN, { name: "unseen", path: joinPath(dataDir(), "later") });
    await addRepository(ADMIN, { name: "app", path: dataDir() });
    start("here");
    await soon().toMatchObject({ runner: "here" });
    expect(await repository("theirs")).toMatchObject({ runner: "other" });

    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 5000, shouldAdvanceTime: true });
    ring();
    await soon("unseen").toMatchObject({ runner: null, problem: { code: "setup.no_runner" } });
    mkdirSync(joinPath(dataDir(), "later"));
    ring();
    await soon("unseen").toMatchObject({ runner: "here", problem: null });
  });

  test("a name is taken at once from the same folder, and from another only when it is offline", async () => {
    await enlist("studio", "first");
    await enlist("studio", "first");
    await expect(enlist("studio", "second")).rejects.toThrow("Another runner named studio is online");
    await recordStop("studio");
    await enlist("studio", "second");
    expect(await listRunners()).toMatchObject([{ name: "studio", online: true }]);
  });

  test("a runner that is renamed keeps its repositories", async () => {
    await enlist("before", "folder");
    await addRepository(ADMIN, { name: "app", path: "/srv/app", runner: "before" });
    await enlist("after", "folder");
    expect(await listRunners()).toMatchObject([{ name: "after" }]);
    expect(await runnerOf({ name: "app" })).toMatchObject({ name: "after" });
  });

  test("a repository has its own runner's agents and health, and the whole has those of all that are online", async () => {
    for (const name of ["a", "b", "c"]) await enlist(name, name, `agent-${name}`);
    await addRepository(ADMIN, { name: "app", path: "/srv/app", runner: "a" });
    await recordStop("a");
    expect(await runnerOf({ name: "app" })).toMatchObject({ online: false, agents: [{ name: "agent-a" }] });
    expect(await runnerStatus()).toMatchObject({ online: true, agents: [{ name: "agent-b" }, { name: "agent-c" }] });
  });

  test("an admin removes a runner that is offline, and its repositories and jobs go to another", async () => {
    await enlist("gone");
    await addRepository(ADMIN, { name: "app", path: dataDir(), runner: "gone" });
    const [{ job }] = await takeJobs("gone");
    await expect(removeRunner(ADMIN, "gone")).rejects.toThrow("is online");
    await recordStop("gone");
    await expect(removeRunner({ ...ADMIN, role: "approver" }, "gone")).rejects.toMatchObject({
      code: "forbidden.role",
    });
    await removeRunner(ADMIN, "gone");
    await expect(removeRunner(ADMIN, "gone")).rejects.toMatchObject({ code: "missing.runner" });
    start("here");
    await soon().toMatchObject({ runner: "here" });
    expect(await takeJobs("here")).toMatchObject([{ job }]);
  });
});
