import { setTimeout as delay } from "node:timers/promises";
import { Fault } from "@/lib/domain/reasons";
import { byUrgency } from "@/lib/domain/schedule/schedule";
import { lostDependency, whyWaits } from "@/lib/domain/schedule/waits";
import { dependenciesOfTask, loadOfRepositories } from "@/lib/queries/schedule";
import { getTask } from "@/lib/queries/task";
import { onRing } from "@/lib/store/bell";
import { database } from "@/lib/store/database";
import { allRepositories } from "@/lib/store/repositories";
import { unlessAborted } from "@/workers/runner/locks";
import type { Runner } from "@/workers/runner/runner";
import type { Step } from "@/workers/steps/step";

/** With hundreds waiting, looking at them all is slow, so it gets at most this share of the time. */
const LOOKING_SHARE = 0.2;

const waiting = new Map<Step, { resolve(): void; reject(error: unknown): void }>();
let stopListening = (): void => {};
let [isLooking, isDue] = [false, false];

/** Resolves when the step's task may go on. A task in `PENDING` has then been started. */
export async function admit(step: Step): Promise<void> {
  // The bell also ticks, which is how a start time is noticed.
  if (waiting.size === 0) stopListening = onRing(() => void wake(step.runner));
  const admitted = new Promise<void>((resolve, reject) => waiting.set(step, { resolve, reject }));
  void wake(step.runner);
  await unlessAborted(admitted, step.signal).finally(() => {
    waiting.delete(step);
    if (waiting.size === 0) stopListening();
  });
}

async function wake(runner: Runner): Promise<void> {
  isDue = true;
  if (isLooking) return;
  isLooking = true;
  while (isDue && waiting.size > 0) {
    isDue = false;
    const began = performance.now();
    await look(runner).catch(console.error);
    if (waiting.size > 1) await delay((performance.now() - began) * (1 / LOOKING_SHARE - 1));
  }
  isLooking = false;
}

/** One task after another, the most urgent first, so that each sees the room that those before it took. */
async function look(runner: Runner): Promise<void> {
  const [repositories, loads] = await Promise.all([database().then(allRepositories), loadOfRepositories()]);
  const served = repositories.filter((repository) => runner.serves(repository));
  let coding = served.reduce((sum, { id }) => sum + (loads.get(id)?.coding ?? 0), 0);
  const queue = [];
  for (const [step, waiter] of waiting) queue.push({ step, waiter, task: await getTask(step.task.id) });

  for (const { step, waiter, task } of queue.sort((one, other) => byUrgency(one.task, other.task))) {
    const { id } = task.repository;
    const { paused = false, maxWaiting = null } = repositories.find((known) => known.id === id)?.overrides ?? {};
    const load = loads.get(id) ?? { results: 0, coding: 0 };
    const dependencies = await dependenciesOfTask(task);
    const room = { results: load.results, runnerIsFull: coding >= runner.agentTurns.count };
    const why = whyWaits(task, { now: new Date().toISOString(), dependencies, paused, maxWaiting, ...room });
    try {
      const lost = lostDependency(dependencies);
      if (lost) throw new Fault(lost.code, lost.message);
      if (why === null && task.state === "PENDING") {
        await step.report({ type: "start" });
        loads.set(id, { ...load, results: load.results + 1 });
        coding++;
      } else await step.waitsFor(why);
      if (why === null) waiter.resolve();
    } catch (error) {
      waiter.reject(error);
    }
  }
}
