import { randomUUID } from "node:crypto";
import { chosenAgent } from "@/lib/domain/agent-choice";
import type { Caller } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { rotationSchema } from "@/lib/domain/rotation/rotation";
import type { RunnerInfo } from "@/lib/domain/runner";
import type { Task } from "@/lib/domain/task/task";
import { type Transaction, transaction } from "@/lib/store/database";
import { enqueue } from "@/lib/store/jobs";
import { loadRepository } from "@/lib/store/repositories";
import { applyCommand } from "@/lib/store/tasks";
import { requireBrowser } from "./require";

export async function rotateCoder(by: Caller, taskId: string, body: unknown): Promise<Task> {
  requireBrowser(by);
  const { mode, agent } = parseInput(rotationSchema, body);
  return transaction(async (tx) => {
    const task = await applyCommand(tx, taskId, { type: "rotate", by, mode, agent, id: randomUUID() });
    if (mode === "execute") await requireAgent(tx, task, agent ?? task.sessions.coder?.agent);
    if (mode === "audit") await enqueue(tx, { kind: "audit", taskId, agent });
    return task;
  });
}

/** Rotation stops the coder, so it does not begin unless there is an agent to take over. */
async function requireAgent(tx: Transaction, task: Task, name: string | undefined): Promise<void> {
  const { runner } = await loadRepository(tx, { id: task.repository.id });
  const runners = await tx.runner.findMany({ where: runner ? { name: runner } : {} });
  const agents = runners.flatMap(({ info }) => (JSON.parse(info) as RunnerInfo).agents);
  if (name && chosenAgent(agents, name)) return;
  const names = agents.map((agent) => agent.name);
  throw new Fault(
    "conflict.agent",
    `The runner has no agent "${name}" to take over; it has ${names.join(", ") || "none"}.`,
  );
}
