import { perProcess } from "@/lib/config/per-process";
import { Fault } from "@/lib/domain/reasons";
import type { Transaction } from "./database";

interface Holder {
  name: string;
  instance: string;
  onReplaced(fault: Fault): void;
}

const fence = perProcess<{ holder?: Holder }>("fence", () => ({}));

/** From now on this process commits only while it holds the runner's name. */
export function writeAs(holder: Holder | undefined): void {
  fence.holder = holder;
}

export function isRunnerProcess(): boolean {
  return fence.holder !== undefined;
}

/** Checked in each transaction, so a worker that was frozen, replaced and woken changes nothing. */
export async function requireOwnName(tx: Transaction): Promise<void> {
  if (!fence.holder) return;
  const { name, instance, onReplaced } = fence.holder;
  if (await tx.runner.findFirst({ where: { name, instance }, select: { name: true } })) return;
  const fault = new Fault(
    "setup.replaced",
    `The runner ${name} was replaced or removed while this worker did not answer, so the worker stops and its unsaved results are dropped.`,
  );
  onReplaced(fault);
  throw fault;
}
