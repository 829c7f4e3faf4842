import { z } from "zod";
import type { Contract } from "@/lib/domain/contract/contract";
import { Fault } from "@/lib/domain/reasons";
import { STATES } from "@/lib/domain/task/states";
import type { Sealed, Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { loadTask } from "@/lib/store/tasks";

export const acceptorSchema = z
  .string()
  .regex(/^[^\p{C}]{1,100}$/u, "expected a name of up to 100 characters on one line");

const CHECKS = {
  receipt: { state: "READY_FOR_REVIEW", words: "receipt check" },
  review: { state: "REVIEWING", words: "blind review" },
} as const;

/** Throws unless the task's contract leaves this check to another system, and the task is waiting for it. */
export async function leftOutside(
  taskId: string,
  check: keyof typeof CHECKS,
): Promise<{ task: Task; contract: Contract; sealed: Sealed }> {
  const task = await loadTask(await database(), taskId);
  const { contract, sealed } = task;
  const { state, words } = CHECKS[check];
  if (contract && !contract.rules.outside[check]) {
    throw new Fault("forbidden.outside", `The contract of ${taskId} does not leave the ${words} to another system.`);
  }
  if (contract && sealed && task.state === state) return { task, contract, sealed };
  throw new Fault("conflict.state", `${taskId} is not waiting for its ${words}. Now: ${STATES[task.state].words}.`);
}
