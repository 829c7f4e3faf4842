import { setTimeout as delay } from "node:timers/promises";
import { recordHeartbeat } from "@/lib/commands/runner/record-heartbeat";
import { HEARTBEAT_MS } from "@/lib/domain/runner";
import { availableAgents } from "@/workers/agents/catalog";
import { checkSandbox } from "@/workers/sandbox/check";
import { faultOf } from "./faults";
import type { Runner } from "./runner";

/** Tells the dashboard that this runner is there, which agents it has and what keeps it from working. */
export async function beat(runner: Runner): Promise<void> {
  const { name } = runner.config;
  while (!runner.shutdown.aborted) {
    const fault = await runner
      .refresh()
      .then(() => checkSandbox(runner.sandbox))
      .then(() => null, faultOf);
    const agents = availableAgents(runner.config).map(({ name, model, scripted }) => ({ name, model, scripted }));
    const problem = fault && { code: fault.code, message: fault.message };
    await recordHeartbeat(name, { agents, sandbox: runner.sandbox.mode, problem }).catch(console.error);
    await delay(HEARTBEAT_MS, null, { signal: runner.shutdown }).catch(() => {});
  }
}
