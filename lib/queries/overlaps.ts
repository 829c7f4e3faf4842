import { STATE_NAMES, turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { changesOfRound } from "./rounds";

const MOST_COMPARED = 100;

export interface Overlap extends Pick<Task, "id" | "title" | "state"> {
  paths: string[];
}

/** The repository's other open tasks that are likely to change some of the same files. */
export async function overlapsOf(task: Task): Promise<Overlap[]> {
  const own = new Set(await likelyPaths(task));
  if (own.size === 0) return [];
  const open = STATE_NAMES.filter((state) => turnOf(state) !== "final");
  const rows = await (await database()).task.findMany({
    where: { repositoryId: task.repository.id, state: { in: open }, id: { not: task.id } },
    orderBy: { stateSince: "desc" },
    take: MOST_COMPARED,
    select: { data: true },
  });
  const overlaps: Overlap[] = [];
  for (const { data } of rows) {
    const other: Task = JSON.parse(data);
    const paths = (await likelyPaths(other)).filter((path) => own.has(path));
    if (paths.length > 0) overlaps.push({ id: other.id, title: other.title, state: other.state, paths });
  }
  return overlaps;
}

/** What was changed, or else what the proposal names. A glob that matches more files than may change says too little. */
async function likelyPaths(task: Task): Promise<string[]> {
  const { proposal, matches } = task;
  const changes = await changesOfRound(task);
  if (changes) return changes.files.map(({ path }) => path);
  if (!proposal) return [];
  const narrow = matches.filter(
    ({ glob, total }) => proposal.allowedPaths.includes(glob) && total <= proposal.maxChangedFiles,
  );
  const named = proposal.allowedPaths.filter((path) => !/[*?{]/.test(path));
  return [...new Set([...named, ...narrow.flatMap(({ files }) => files)])];
}
