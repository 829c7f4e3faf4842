import { hashOf, sha256 } from "@/lib/domain/hash";
import type { Recorded } from "@/lib/domain/task/events";
import { evolve, newTask } from "@/lib/domain/task/evolve";
import type { Task } from "@/lib/domain/task/task";
import { listOf } from "@/lib/domain/text";
import { commitOf, type Statement } from "./statement";

/** A task's row with its events in order, as the database has them. */
export interface StoredTask {
  id: string;
  repositoryId: string;
  title: string;
  state: string;
  version: number;
  headHash: string;
  data: string;
  events: { version: number; type: string; data: string; hash: string }[];
}

/** The task that the events give, or the first thing in the row or its chain that does not agree with them. */
export function replay(stored: StoredTask): { task: Task; landed: string[] } | { problem: string } {
  const problem = linkProblem(stored);
  if (problem) return { problem };
  try {
    const events: Recorded[] = stored.events.map(({ data }) => JSON.parse(data));
    const [first, ...rest] = events;
    if (first?.type !== "requested") return { problem: "Its events do not begin with its request." };
    const mistyped = stored.events.find(({ type }, at) => type !== events[at]?.type);
    if (mistyped) return { problem: `Event ${mistyped.version} is filed under another type than its own.` };
    const task = rest.reduce(evolve, newTask(first.request, first.at));
    const differing = differences(stored, task);
    if (differing.length > 0) return { problem: `Its row differs from its events, in ${listOf(differing)}.` };
    return { task, landed: events.flatMap((event) => (event.type === "landed" ? event.commit : [])) };
  } catch {
    return { problem: "Its row or one of its events is not what Countersign writes." };
  }
}

/** Anyone who can write to the database can compute a whole new chain, but it will not pass through the signed head. */
export function headProblem({ id, events }: StoredTask, statement: Statement): string | null {
  const { taskId, chain } = statement.predicate;
  if (taskId !== id) return `Its signed record is that of ${taskId}.`;
  if (events[chain.version - 1]?.hash !== chain.hash)
    return "Its events are not those that were signed when it landed.";
  return null;
}

export function commitProblem(landed: string[], records: { statement: Statement }[]): string | null {
  const commits = records.map(({ statement }) => commitOf(statement));
  const agrees = commits.length === 0 || commits.some((commit) => landed.includes(commit));
  return agrees ? null : `Its signed record names another commit, ${commits[0]}.`;
}

function linkProblem({ events, version, headHash }: StoredTask): string | null {
  let head = "";
  for (const [at, event] of events.entries()) {
    if (event.version !== at + 1) return `Event ${at + 1} is missing.`;
    head = sha256(`${head}\n${event.data}`);
    if (event.hash !== head) return `Event ${event.version} does not match its hash.`;
  }
  return version === events.length && headHash === head ? null : "Its events do not end where its row says.";
}

function differences(stored: StoredTask, task: Task): string[] {
  const { id, repositoryId, title, state } = stored;
  const columns = { id: task.id, repositoryId: task.repository.id, title: task.title, state: task.state };
  const row = changedKeys({ id, repositoryId, title, state }, columns);
  // As a rule the very text is the same, which spares hashing each field.
  const data = stored.data === JSON.stringify(task) ? [] : changedKeys(JSON.parse(stored.data), { ...task });
  return [...new Set([...row, ...data])];
}

function changedKeys(one: Record<string, unknown>, other: Record<string, unknown>): string[] {
  return Object.keys({ ...one, ...other }).filter((key) => hashOf(one[key]) !== hashOf(other[key]));
}
