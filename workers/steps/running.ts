import { EventEmitter, once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import type { Runner } from "@/workers/runner/runner";
import { Step } from "./step";

/** Longer than the gap between two steps of a task, which is not idleness. */
const SETTLE_MS = 1000;

const running = new Set<{ step: Step; cancel: AbortController; ended: Promise<void> }>();
const changes = new EventEmitter();

/** Runs `work` as a step that `cancelSteps` or the worker's shutdown can abort. */
export async function asStep(runner: Runner, task: Task, work: (step: Step) => Promise<void>): Promise<void> {
  const cancel = new AbortController();
  const stopWithWorker = (): void => cancel.abort();
  runner.shutdown.addEventListener("abort", stopWithWorker);
  const step = new Step(runner, task, cancel.signal);
  const entry = { step, cancel, ended: work(step) };
  running.add(entry);
  changes.emit("change");
  await entry.ended.finally(() => {
    cancel.abort();
    running.delete(entry);
    runner.shutdown.removeEventListener("abort", stopWithWorker);
    changes.emit("change");
  });
}

export async function cancelSteps(taskId: string): Promise<void> {
  const steps = [...running].filter(({ step }) => step.task.id === taskId);
  for (const { cancel } of steps) cancel.abort();
  await Promise.allSettled(steps.map(({ ended }) => ended));
}

/** Until `shutdown`, runs `chore` whenever the last step at work has ended, and every `everyMs` while none is. */
export async function whileIdle(everyMs: number, shutdown: AbortSignal, chore: () => Promise<void>): Promise<void> {
  while (!shutdown.aborted) {
    await delay(SETTLE_MS, null, { signal: shutdown }).catch(() => {});
    const timer = setTimeout(() => changes.emit("change"), everyMs);
    const changed = once(changes, "change", { signal: shutdown }).catch(() => {});
    if (!shutdown.aborted && ![...running].some(({ step }) => isAtWork(step.task))) {
      await chore().catch(console.error);
    }
    await changed;
    clearTimeout(timer);
  }
}

function isAtWork({ state, waiting }: Task): boolean {
  return turnOf(state) !== "final" && waiting === null;
}
