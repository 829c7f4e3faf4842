import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { childrenOf } from "../../cli/testing/countersign";
import { runnable } from "../../lib/store/testing/runnable";
import { writeFiles } from "../testing/installation";
import { addInstantRepository, feature } from "../testing/instant-build";
import { descendantsOf } from "../testing/processes";
import { withDatabase } from "../testing/stored";
import { approvePlanning, fix, newTest, QUARTER, recordRed, startCoding, submit } from "../testing/stories";
import { useTeam } from "../testing/team";

const PATIENTLY = { timeout: 120_000 };

describe("with Gradle", () => {
  const team = useTeam();

  test("A9: aborting one of two tasks in the middle of their builds leaves the other's build running", async () => {
    const { admin, installation } = team;
    // Each test says that it is running, and waits for a file that only this test can put into its checkout.
    const waiting = (name) =>
      newTest(
        `new java.io.File("${name}").createNewFile(); while (!new java.io.File("go").exists()) Thread.sleep(50); ${QUARTER}`,
      );
    const [aborted, other] = await Promise.all([
      team.request({ coder: [waiting("aborted"), recordRed()] }),
      team.request({ coder: [waiting("other"), recordRed(), newTest(), fix, submit()] }),
    ]);
    await Promise.all([aborted, other].map((id) => startCoding(admin, id)));
    const checkoutOf = async (name) =>
      (
        await execa("find", [join(installation.dataDir, "slots"), "-maxdepth", "4", "-name", name, "-printf", "%h"], {
          reject: false,
        })
      ).stdout;
    await expect
      .poll(async () => (await checkoutOf("aborted")) && checkoutOf("other"), { timeout: 300_000, interval: 500 })
      .toBeTruthy();

    expect((await admin.decide(aborted, "abort")).state).toBe("ABORTED");
    await admin.until(aborted, () => !existsSync(join(installation.dataDir, "tasks", aborted)));
    writeFiles(await checkoutOf("other"), { go: "" });
    expect((await admin.settled(other)).state).toBe("AWAITING_HUMAN");
    expect(await admin.activity(other)).not.toMatch(/ended before it finished|"refused"/);
  });
});

describe("with a stand-in for Gradle", () => {
  const team = useTeam();
  const workerOf = async () => (await childrenOf(team.installation.pid))[0];

  async function request(name, first?, files = {}) {
    const repo = await addInstantRepository(team.installation, name.toLowerCase());
    if (Object.keys(files).length > 0) await repo.commit("Add settings", files);
    const { steps, proposal } = feature(name);
    const coder = first ? [{ steps: first }, { steps }] : steps;
    return { repo, id: await team.request({ proposal, coder }, undefined, repo.name) };
  }

  const eventsOf = (taskId, type) =>
    withDatabase(team.installation, async (db) =>
      (await db.event.findMany({ where: { taskId, type } })).map(({ data }) => JSON.parse(data)),
    );

  test("A10: a worker that is killed while git moves the branch lands one commit, and asks nobody", async () => {
    const { admin, installation } = team;
    const { repo, id } = await request("Landing", undefined, { ".gitattributes": "Landing.java filter=slow\n" });
    // The user's own filter runs inside the fast-forward, while git holds their index.
    const [began, go] = [join(installation.root, "began"), join(installation.root, "go")];
    await repo.git("config", "filter.slow.smudge", `touch '${began}'; until [ -e '${go}' ]; do sleep 0.1; done; cat`);
    await approvePlanning(admin, id);
    await admin.decideOn(await admin.card(id, "acceptance"));
    await expect.poll(() => existsSync(began), PATIENTLY).toBe(true);

    const killed = await workerOf();
    process.kill(killed, "SIGKILL");
    // Only once the next worker is there, and has had the time to trip over the lock.
    await expect.poll(async () => [undefined, killed].includes(await workerOf()), PATIENTLY).toBe(false);
    await new Promise((resolve) => setTimeout(resolve, 5000));
    writeFiles(installation.root, { go: "" });

    const { state, reason, commit } = await admin.settled(id);
    expect([state, reason, commit]).toEqual(["COMPLETED", null, await repo.git("rev-parse", "main")]);
    expect(await repo.git("rev-list", "--count", "main")).toBe("3");
    expect([await repo.git("status", "--porcelain"), await eventsOf(id, "stopped")]).toEqual(["", []]);
  });

  test.each(["SIGTERM", "SIGKILL"])(
    "after %s of the server nothing is left running, and the coder goes on in its session",
    async (signal) => {
      const { admin, installation } = team;
      const { id } = await request(`After${signal}`, [{ say: "Begun." }, { hang: true }]);
      await startCoding(admin, id);
      await admin.heard(id, /Begun\./);
      const before = descendantsOf(installation.pid);
      await installation.restart(signal);
      await expect.poll(() => before.filter(({ isRunning }) => isRunning()), PATIENTLY).toEqual([]);

      expect((await admin.settled(id)).state).toBe("AWAITING_HUMAN");
      const [first, second, ...more] = (await eventsOf(id, "session-opened")).filter(({ role }) => role === "coder");
      expect([second.session, more, await eventsOf(id, "stopped")]).toEqual([first.session, [], []]);
    },
  );

  test("a task whose home outgrows the limit stops with its work kept, and Retry sees a raised limit", async () => {
    const { admin, installation } = team;
    installation.configure({ limits: { taskMegabytes: 5 } });
    const { id } = await request("Large", [{ shell: 'head -c 8000000 /dev/urandom > "$HOME/large"' }, { hang: true }]);
    const stopped = await approvePlanning(admin, id);
    expect(stopped).toMatchObject({ state: "BLOCKED", reason: { code: "limit.task_size" } });
    installation.configure({});
    expect((await admin.act(id, "retry")).state).toBe("AWAITING_HUMAN");
  });
});

test("a disk that fills to its last byte is a stop, and after Retry the work lands", async () => {
  const disk = mkdtempSync(join(tmpdir(), "countersign-disk-"));
  onTestFinished(() => rmSync(disk, { recursive: true }));
  const program = await runnable(join(import.meta.dirname, "..", "testing", "full-disk.ts"));
  const mounts = ["--dev-bind", "/", "/", "--size", String(128 * 2 ** 20), "--tmpfs", disk, "--die-with-parent"];
  const { stdout } = await execa("bwrap", [...mounts, process.execPath, program], { env: { TMPDIR: disk } });
  expect(JSON.parse(stdout)).toEqual({
    state: "BLOCKED",
    code: "setup.disk_full",
    actions: expect.arrayContaining(["retry"]),
    afterRestart: "BLOCKED",
    end: "COMPLETED",
    kept: "Kept.",
    integrity_check: "ok",
  });
});
