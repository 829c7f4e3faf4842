import { basename, join } from "node:path";
import { dataDir } from "@/lib/config/environment";
import { turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { openJobs } from "@/lib/store/jobs";
import { foldersOf } from "@/workers/runner/folders";
import { remove } from "@/workers/toolchains/files";
import { DAY_MS, entriesOf } from "./disk";

/** The folder of a task that did not land outlives it only when its work could not be saved. */
const UNSAVED_WORK_KEPT_MS = 30 * DAY_MS;

/** Removes the folders of ended tasks, and the homes of open tasks' past reviewers. */
export async function tidyTasks(now: number): Promise<void> {
  for (const root of await entriesOf(join(dataDir(), "tasks"))) await tidy(root, now).catch(console.error);
}

async function tidy(root: string, now: number): Promise<void> {
  const id = basename(root);
  // In this order: a home that was listed before the task was found idle belongs to no session that is just starting.
  const homes = (await entriesOf(root)).length > 0 ? await entriesOf(foldersOf(id).homes) : [];
  const row = await (await database()).task.findUnique({ where: { id }, select: { data: true } });
  if (!row || (await openJobs()).some(({ job }) => "taskId" in job && job.taskId === id)) return;
  const { state, stateSince, sessions }: Task = JSON.parse(row.data);
  if (turnOf(state) === "final") {
    if (state === "COMPLETED" || now - Date.parse(stateSince) > UNSAVED_WORK_KEPT_MS) await remove(root);
    return;
  }
  for (const home of homes) {
    if (basename(home).startsWith("reviewer-") && basename(home) !== sessions.reviewer?.id) await remove(home);
  }
}
