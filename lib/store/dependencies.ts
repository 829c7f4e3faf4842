import { Fault } from "@/lib/domain/reasons";
import type { Task } from "@/lib/domain/task/task";
import type { Transaction } from "./database";
import { loadTask } from "./tasks";

/** Each dependency, or the task that has superseded it and so inherits its dependents. */
export async function dependenciesOf(db: Transaction, ids: readonly string[]): Promise<Task[]> {
  const found = new Map<string, Task>();
  for (const id of ids) {
    let task = await loadTask(db, id);
    while (task.successorId) task = await loadTask(db, task.successorId);
    found.set(task.id, task);
  }
  return [...found.values()];
}

/** Throws unless every dependency exists, and none of them waits for the task `id` in turn. */
export async function requireSoundDependencies(db: Transaction, id: string, dependsOn: string[]): Promise<void> {
  const seen = new Set<string>();
  const paths = [{ through: [id], next: dependsOn }];
  for (const { through, next } of paths) {
    for (const task of await dependenciesOf(db, next)) {
      const path = [...through, task.id];
      if (task.id === id) throw new Fault("input.cycle", `These would wait for each other: ${path.join(" → ")}.`);
      if (!seen.has(task.id) && !task.startTree) paths.push({ through: path, next: task.dependsOn });
      seen.add(task.id);
    }
  }
}
