import type { Caller } from "@/lib/domain/people";
import { historyOf, isDecisive } from "./history";
import { queueOf } from "./queue";
import { getTask } from "./task";

export interface NextItem {
  /** The task that the person is leaving, and what they last did to it. */
  left: { id: string; title: string; did: string | null };
  nextId: string | null;
}

export async function nextItem(person: Caller, taskId: string): Promise<NextItem> {
  const [{ id, title }, history, queue] = await Promise.all([getTask(taskId), historyOf(taskId), queueOf(person)]);
  const deed = history.findLast((entry) => isDecisive(entry) && entry.who === person.name);
  const next = [...queue.yours, ...queue.stopped].find((task) => task.why && task.id !== id);
  return { left: { id, title, did: deed?.did ?? null }, nextId: next?.id ?? null };
}
