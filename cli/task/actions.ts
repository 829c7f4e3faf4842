import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import type { TaskSummary } from "@/lib/queries/task";
import type { ServerOptions } from "../client/options";
import type { Server } from "../client/server";
import { findTasks, requestTask } from "../client/tasks";
import { print, printJson, table } from "../print/terminal";
import { describeTask } from "./describe";
import { readRequest } from "./request-text";
import type { WatchOptions } from "./watch";

type Texts = "file" | "repo" | "profile" | "notBefore" | "key" | "state" | "assignee" | "round";
type Roles = "planner" | "coder" | "reviewer" | "supervisor";

export interface Options extends ServerOptions, WatchOptions, Partial<Record<Texts | Roles, string>> {
  priority?: number;
  dependsOn?: string[];
  watch?: boolean;
  limit: number;
}

export async function create(server: Server, words: string[], options: Options): Promise<void> {
  const { repo, profile, priority, dependsOn, notBefore, key, planner, coder, reviewer, supervisor } = options;
  const request = await readRequest(words, options.file);
  const agents = { planner, coder, reviewer, supervisor };
  const task = await requestTask(server, { repo, request, profile, priority, dependsOn, notBefore, agents, key });
  if (options.watch) return watch(server, [task.id], options);
  if (options.json) return printJson({ ...task, url: server.pageOf(task.id) });
  // The ID stands alone on standard output, for scripts.
  print(task.id);
  console.error(`Requested in ${task.repo}: ${server.pageOf(task.id)}`);
}

export async function list(server: Server, words: string[], options: Options): Promise<void> {
  const { repo, state, assignee, limit, json } = options;
  const found = await findTasks(server, { repo, assignee, state: state?.toUpperCase(), q: words.join(" ") }, limit);
  if (json) return printJson(found);
  const rows = found.items.map((task) => [task.id, task.repo, task.words, task.title]);
  if (rows.length > 0) print(table([["ID", "REPOSITORY", "STATE", "TITLE"], ...rows]));
  else console.error("No task matches.");
  if (found.more) console.error("There are more; raise --limit to see them.");
}

export async function show(server: Server, [id = "", name]: string[], { round, json }: Options): Promise<void> {
  if (name !== undefined) {
    const bytes = await server.evidence(id, name, round);
    if (json) return printJson({ name, text: bytes.toString() });
    // A file or a pipe gets the exact bytes, so that a patch applies and a hash matches.
    if (process.stdout.isTTY) return print(bytes.toString().trimEnd());
    return void process.stdout.on("error", () => {}).write(bytes);
  }
  const [task, { items: evidence }] = await Promise.all([
    server.json<TaskSummary>(server.pathOf(id)),
    server.json<{ items: EvidenceRef[] }>(`${server.pathOf(id)}/evidence`),
  ]);
  if (json) return printJson({ ...task, url: server.pageOf(id), evidence });
  print(describeTask(task, server.pageOf(id), evidence));
}

export async function watch(server: Server, [id = ""]: string[], options: Options): Promise<void> {
  process.exitCode = await (await import("./watch")).watchTask(server, id, options);
}

export async function answer(server: Server, [id = "", ...words]: string[], { json }: Options): Promise<void> {
  const task = await server.json<TaskSummary>(`${server.pathOf(id)}/answers`, { body: { answer: words.join(" ") } });
  if (json) printJson({ ...task, url: server.pageOf(id) });
  else print(`Answered. ${task.id} is back with the planner.`);
}

export async function open(server: Server, [id = ""]: string[], { json }: Options): Promise<void> {
  const url = server.pageOf(id);
  if (json) return printJson({ url });
  print(url);
  const { default: openInBrowser } = await import("open");
  await openInBrowser(url).catch(() => console.error("No browser could be started; open the address yourself."));
}
