import { sep } from "node:path";
import { Fault } from "@/lib/domain/reasons";
import { listOf } from "@/lib/domain/text";
import type { TaskList } from "@/lib/queries/list-tasks";
import type { RepositoryView } from "@/lib/queries/repositories";
import type { TaskSummary } from "@/lib/queries/task";
import type { Server } from "./server";

export async function requestTask(
  server: Server,
  { key, repo, ...fields }: { key?: string; repo?: string; [field: string]: unknown },
): Promise<TaskSummary> {
  const body = { repo: repo ?? (await repositoryHere(server)), ...fields };
  const headers = key === undefined ? undefined : { "Idempotency-Key": encodeURIComponent(key) };
  return server.json("/tasks", { body, headers });
}

/** Reads pages until it has `most`. */
export async function findTasks(
  server: Server,
  filter: Record<string, string | undefined>,
  most: number,
): Promise<{ items: TaskSummary[]; more: boolean }> {
  const items: TaskSummary[] = [];
  let cursor: string | undefined;
  do {
    const page: TaskList = await server.json("/tasks", { query: { ...filter, cursor } });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor && items.length < most);
  return { items: items.slice(0, most), more: cursor !== undefined || items.length > most };
}

export async function repositoriesOf(server: Server): Promise<RepositoryView[]> {
  return (await server.json<{ items: RepositoryView[] }>("/repositories")).items;
}

/** The one that holds the working folder, or else the only one. */
async function repositoryHere(server: Server): Promise<string> {
  const all = await repositoriesOf(server);
  const around = all.filter(({ path }) => path && (process.cwd() + sep).startsWith(path + sep));
  const [found, ...others] = around.length > 0 ? around : all;
  if (!found) throw new Fault("missing.repository", "There is no repository yet; an admin can add one.");
  if (others.length === 0) return found.name;
  const names = all.map(({ name }) => name);
  throw new Fault("input.repository", `Name the repository, as one of ${listOf(names, 20)}.`);
}
