import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkCredentials } from "../../lib/auth/credentials";
import { checkChains } from "../../lib/queries/audit/check";
import { evidenceArchive } from "../../lib/queries/evidence-archive";
import { historyOf } from "../../lib/queries/history";
import { listTasks } from "../../lib/queries/list-tasks";
import { queueOf } from "../../lib/queries/queue";
import { getTask } from "../../lib/queries/task";
import { taskRecord } from "../../lib/queries/task-record";
import { restore } from "../../lib/store/backup/restore";
import { damagedEvidence } from "../../lib/store/evidence";
import { openJobs } from "../../lib/store/jobs";
import { DATABASES, useDatabase } from "../../lib/store/testing/databases";
import { decide } from "../testing/staging";
import pinned from "./first-format.json";
import { hashFirstMigrations } from "./first-migrations";
import { ADMIN, STATES } from "./sample-data";

test("the first migrations are still those that the fixture was made with", () => {
  expect(hashFirstMigrations()).toEqual(pinned);
});

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  // A restore makes the tables of that format and then migrates them, just as a start on such a database does.
  test("data of the first format opens whole, and its tasks go on", async () => {
    await restore(join(import.meta.dirname, "first-format.gz"));
    const admin = { ...(await checkCredentials(ADMIN.email, ADMIN.password, "home")), via: "session" };
    expect(admin).toMatchObject({ role: "admin" });

    const tasks = await Promise.all((await listTasks({})).items.map(({ id }) => getTask(id)));
    expect(tasks.map(({ state }) => state).sort()).toEqual(STATES);
    expect(await checkChains()).toMatchObject({ tasks: STATES.length, records: 1, problems: [] });
    for (const task of tasks) {
      expect(await damagedEvidence(task)).toEqual([]);
      expect(await historyOf(task.id)).not.toEqual([]);
      await Promise.all([taskRecord(task.id, admin), evidenceArchive(task, admin)]);
    }
    const idIn = (wanted) => tasks.find(({ state }) => state === wanted).id;
    expect(JSON.stringify(await queueOf(admin))).toContain(idIn("AWAITING_HUMAN"));
    expect((await openJobs()).map(({ job }) => job.taskId)).toContain(idIn("INTEGRATING"));
    expect(await decide(admin, idIn("AWAITING_HUMAN"), "acceptance")).toMatchObject({ state: "INTEGRATING" });
  });
});
