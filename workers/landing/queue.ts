import type { Step } from "@/workers/steps/step";
import { Turns } from "@/workers/toolchains/turns";

const queues = new Map<string, Turns>();

/** A repository's landings run one at a time, so each is checked on the tip that the last one left. */
export async function inLandingQueue(step: Step, land: () => Promise<void>): Promise<void> {
  const { repository, priority } = step.task;
  const queue = queues.get(repository.id) ?? new Turns(1);
  queues.set(repository.id, queue);
  const told = queue.allTaken ? step.waitsFor("Waiting for the changes ahead of it to land.") : undefined;
  const inTurn = async (): Promise<void> => {
    await told;
    await step.waitsFor(null);
    await land();
  };
  await Promise.all([told, queue.take(step.signal, inTurn, priority)]);
}
