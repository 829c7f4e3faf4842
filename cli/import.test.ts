import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeRepository, writeFiles } from "@/e2e/testing/installation";
import { createUser } from "@/lib/auth/users";
import { changeRepository } from "@/lib/commands/people/configure-repository";
import { dataDir } from "@/lib/config/environment";
import { config, contract, taskFiles } from "@/lib/domain/import/testing/files";
import { getRepository } from "@/lib/queries/repositories";
import { getTask } from "@/lib/queries/task";
import { database } from "@/lib/store/database";
import { useDatabase } from "@/lib/store/testing/databases";
import { moveIn } from "./import/move-in";
import { countersign } from "./testing/countersign";

useDatabase("sqlite");

async function repositoryWith(files) {
  await createUser({ email: "admin@example.com", password: "a long password", role: "admin" });
  return makeRepository(join(dataDir(), "shop"), { "automation/config.json": JSON.stringify(config()), ...files });
}

test("importing again doubles nothing, undoes no setting, and says which files have changed", async () => {
  const { path } = await repositoryWith({ ...taskFiles("Half"), ...taskFiles("Third") });
  const first = await moveIn(path, {});
  expect(await getTask(first.tasks[0].taskId)).toMatchObject({ state: "PLANNING", decisions: [] });
  await changeRepository({ role: "admin" }, "shop", { settings: { maxReworks: 4 } });
  writeFiles(path, taskFiles("Third", { maxChangedFiles: 9 }));
  const second = await moveIn(join(path, "automation"), {});
  expect(second.tasks.map(({ outcome }) => outcome)).toEqual(["known", "changed"]);
  expect(second.kept).toEqual(["maxReworks"]);
  expect((await getRepository("shop")).overrides).toMatchObject({ maxFixLoops: 0, maxReworks: 4 });
  const db = await database();
  expect([await db.task.count(), await db.repository.count()]).toEqual([2, 1]);
});

test("a contract whose work has landed is skipped, unless all are asked for, and the inbox is named", async () => {
  const { path, commit } = await repositoryWith(taskFiles("Third"));
  await commit("Sprint 4 Implement Add Half (TASK-HALF)", taskFiles("Half"));
  await commit("Prepare for the next one (TASK-THIRD)", { "notes.txt": "" });
  expect(await moveIn(path, {})).toMatchObject({ landed: ["TASK-HALF"], tasks: [{ id: "TASK-THIRD" }] });
  writeFiles(path, { ".git/automation-runtime/inbox/queue.json": "{}" });
  const { tasks, leftOut } = await moveIn(path, { all: true });
  expect([tasks.length, leftOut.at(-1).field]).toEqual([2, "the inbox"]);
});

test("each bad file is named, and the rest are imported", async () => {
  const { path } = await repositoryWith({
    "automation/config.json": "{",
    "automation/tasks/TASK-ALONE.json": JSON.stringify(contract("Alone")),
    ...taskFiles("Good", { title: "Add \x1b[2Jgood" }),
    "automation/tasks/TASK-GOOD2.json": JSON.stringify(contract("Good")),
    ...taskFiles("Key", {}, `Use ghp_${"a1B2c3".repeat(6)}.`),
    ...taskFiles("Latin"),
    ...taskFiles("Link", { planPath: "docs/plans/link.md" }),
    "automation/tasks/TASK-NULL.json": "null",
  });
  writeFileSync(join(path, "docs/plans/TASK-LATIN.md"), "Caf\xe9", "latin1");
  writeFiles(dataDir(), { "private.md": "Private." });
  symlinkSync(join(dataDir(), "private.md"), join(path, "docs/plans/link.md"));
  const { exitCode, stdout, stderr } = await countersign(["import", path]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/designApproved +no approval is imported[\s\S]*TASK-GOOD +TASK-\S+ +imported[\s\S]*1 task/);
  expect(stdout).not.toContain("\x1b");
  expect(stderr.split("\n")).toEqual(
    [
      /config.json is not valid JSON/,
      /ALONE.json: docs\/plans\/TASK-ALONE.md is missing/,
      /GOOD2.json: Its id/,
      /KEY.json: .* credential/,
      /LATIN.md is not UTF-8/,
      /link.md is a link .* outside the repository/,
      /NULL.json is not valid/,
    ].map((line) => expect.stringMatching(line)),
  );
  expect(await (await database()).task.count()).toBe(1);
});
