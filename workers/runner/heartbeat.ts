import { setTimeout as delay } from "node:timers/promises";
import { recordHeartbeat } from "@/lib/commands/runner/record-heartbeat";
import type { Reason } from "@/lib/domain/reasons";
import { HEARTBEAT_MS, type RunnerInfo } from "@/lib/domain/runner";
import { availableAgents } from "@/workers/agents/catalog";
import { checkSandbox } from "@/workers/sandbox/check";
import { faultOf } from "./faults";
import type { Runner } from "./runner";

/** Tells the dashboard that this runner is there, which agents it has and what keeps it from working. */
export async function beat(runner: Runner): Promise<void> {
  while (!runner.shutdown.aborted) {
    const fault = await runner
      .refresh()
      .then(() => checkSandbox(runner.sandbox))
      .then(() => null, faultOf);
    await recordHeartbeat(runner.name, infoOf(runner, fault)).catch(console.error);
    await delay(HEARTBEAT_MS, null, { signal: runner.shutdown }).catch(() => {});
  }
}

export function infoOf(runner: Runner, fault: Reason | null): RunnerInfo {
  const agents = availableAgents(runner.config).map(({ name, model, scripted }) => ({ name, model, scripted }));
  const problem = fault && { code: fault.code, message: fault.message };
  return { agents, slots: runner.slotCount, sandbox: runner.sandbox.mode, problem };
}
