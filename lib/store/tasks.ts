import { sha256 } from "@/lib/domain/hash";
import { Fault } from "@/lib/domain/reasons";
import type { Command } from "@/lib/domain/task/commands";
import { decide } from "@/lib/domain/task/decide";
import type { Recorded } from "@/lib/domain/task/events";
import { evolve, newTask } from "@/lib/domain/task/evolve";
import { needsRunner } from "@/lib/domain/task/states";
import type { Request, Task } from "@/lib/domain/task/task";
import type { Transaction } from "./database";
import { enqueue } from "./jobs";
import { notifyOf } from "./notifications";

export async function loadTask(db: Transaction, id: string): Promise<Task> {
  return (await loadRow(db, id)).task;
}

export async function insertTask(tx: Transaction, request: Request): Promise<Task> {
  const at = new Date().toISOString();
  const task = newTask(request, at);
  const { rows, head } = chain(task.id, { version: 0, headHash: "" }, [{ type: "requested", request, at }]);
  await tx.task.create({
    data: { id: task.id, repositoryId: task.repository.id, createdAt: new Date(at), ...columnsOf(task), ...head },
  });
  await tx.event.createMany({ data: rows });
  await enqueue(tx, { kind: "step", taskId: task.id, attempt: task.attempt });
  return task;
}

/** The one way that a task changes: its row, its events, and the job and notifications that they call for. */
export async function applyCommand(tx: Transaction, id: string, command: Command): Promise<Task> {
  const { task: before, ...tail } = await loadRow(tx, id);
  const at = new Date().toISOString();
  const outcome = decide(before, command, at);
  if (!Array.isArray(outcome)) throw new Fault(outcome.code, outcome.message);

  const events = outcome.map((event) => ({ ...event, at }));
  const task = events.reduce(evolve, before);
  const { rows, head } = chain(id, tail, events);
  await tx.task.update({
    where: { id, version: tail.version },
    data: { ...columnsOf(task), ...head },
    select: { id: true },
  });
  await tx.event.createMany({ data: rows });
  if (task.attempt !== before.attempt && needsRunner(task.state)) {
    await enqueue(tx, { kind: "step", taskId: id, attempt: task.attempt });
  }
  await notifyOf(tx, { before, after: task, at, by: "by" in command ? command.by : undefined });
  if (task.successorId && !before.successorId) await insertTask(tx, successorOf(task, task.successorId));
  return task;
}

interface Head {
  version: number;
  headHash: string;
}

interface EventRow {
  taskId: string;
  version: number;
  type: string;
  data: string;
  hash: string;
}

async function loadRow(db: Transaction, id: string): Promise<Head & { task: Task }> {
  const select = { data: true, version: true, headHash: true };
  const row = /^TASK-[A-Z0-9-]+$/.test(id) ? await db.task.findUnique({ where: { id }, select }) : null;
  if (!row) throw new Fault("missing.task", `There is no task ${id}.`);
  return { task: JSON.parse(row.data), version: row.version, headHash: row.headHash };
}

function chain(taskId: string, { version, headHash }: Head, events: Recorded[]): { rows: EventRow[]; head: Head } {
  const head = { version, headHash };
  const rows = events.map((event) => {
    const data = JSON.stringify(event);
    head.headHash = sha256(`${head.headHash}\n${data}`);
    return { taskId, version: ++head.version, type: event.type, data, hash: head.headHash };
  });
  return { rows, head };
}

/** Times go in as dates: Prisma compiles and caches a new query plan for each one that is given as text. */
function columnsOf(
  task: Task,
): Record<"title" | "state" | "searchText" | "data", string> & { stateSince: Date; publication: string | null } {
  const { id, title, state, stateSince, request } = task;
  const searchText = `${id} ${title} ${request.slice(0, 2000)}`.toLowerCase();
  const publication = task.publication && (task.stop ? "stopped" : task.publication.stage);
  return { title, state, publication, stateSince: new Date(stateSince), searchText, data: JSON.stringify(task) };
}

function successorOf(task: Task, id: string): Request {
  const { repository, requester, assignee, request, attachments, profile, agents, proposal, notes } = task;
  const { dependsOn, priority, notBefore, followsUp } = task;
  return {
    id,
    repository,
    requester,
    assignee,
    request,
    attachments,
    profile,
    agents,
    dependsOn,
    priority,
    notBefore,
    followsUp,
    predecessor: { id: task.id, proposal, notes },
  };
}
