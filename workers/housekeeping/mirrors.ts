import { statesWithTurn } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { getTask } from "@/lib/queries/task";
import { database } from "@/lib/store/database";
import { evidenceText } from "@/lib/store/evidence";
import { openJobs } from "@/lib/store/jobs";
import { allRepositories, loadRepository } from "@/lib/store/repositories";
import { type Needed, pruneMirror } from "@/workers/git/tidy";
import { mirrorFolder } from "@/workers/runner/folders";
import { DAY_MS } from "./disk";

const OBJECTS_KEPT_MS = 14 * DAY_MS;

export async function pruneMirrors(now: number): Promise<void> {
  for (const { id, path } of await allRepositories(await database())) {
    await pruneMirror({ gitDir: mirrorFolder(id), source: path }, now, () => neededBy(id, now)).catch(console.error);
  }
}

/** Every object that an open task's history names, and all that was written since the oldest of them began. */
async function neededBy(repositoryId: string, now: number): Promise<Needed | null> {
  const db = await database();
  const jobs = (await openJobs()).map(({ job }) => job);
  const working = jobs.flatMap((job) => ("taskId" in job ? job.taskId : []));
  if (jobs.some((job) => job.kind === "inspect" && job.repositoryId === repositoryId)) return null;
  const tasks = await db.task.findMany({
    where: { repositoryId, OR: [{ state: { notIn: statesWithTurn("final") } }, { id: { in: working } }] },
    select: { id: true, data: true, createdAt: true, events: { select: { data: true } } },
  });
  // A task that waits for its turn has no mirror open.
  if (tasks.some(({ id, data }) => working.includes(id) && !(JSON.parse(data) as Task).waiting)) return null;
  const { detected } = await loadRepository(db, { id: repositoryId });
  const texts = [detected?.tree ?? "", ...tasks.flatMap(({ events }) => events.map(({ data }) => data))];
  for (const { data } of tasks) texts.push(...(await handoversTo(JSON.parse(data))));
  return {
    objects: texts.flatMap((text) => text.match(/\b([\da-f]{64}|[\da-f]{40})\b/g) ?? []),
    since: new Date(Math.min(now - OBJECTS_KEPT_MS, ...tasks.map(({ createdAt }) => createdAt.getTime()))),
  };
}

/** A successor starts from the work of tasks that have ended. */
async function handoversTo({ predecessor }: Task): Promise<string[]> {
  if (!predecessor) return [];
  const earlier = await getTask(predecessor.id);
  return [(await evidenceText(earlier, "handover.json")) ?? "", ...(await handoversTo(earlier))];
}
