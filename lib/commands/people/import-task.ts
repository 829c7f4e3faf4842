import type { Proposal } from "@/lib/domain/contract/proposal";
import { hashOf } from "@/lib/domain/hash";
import type { Person } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { UNSCHEDULED } from "@/lib/domain/schedule/schedule";
import { findSecrets } from "@/lib/domain/secrets/find";
import { stringsIn } from "@/lib/domain/secrets/redact";
import { named } from "@/lib/domain/task/turns";
import { bullets } from "@/lib/domain/text";
import { transaction } from "@/lib/store/database";
import { loadRepository } from "@/lib/store/repositories";
import { insertTask, loadTask } from "@/lib/store/tasks";
import { requireRole } from "./require";
import { newTaskId } from "./task-id";

export interface Import {
  repo: string;
  /** The contract's ID where it came from. */
  id: string;
  proposal: Proposal;
  plan: string;
}

export interface Imported {
  taskId: string;
  /** With `changed`, the files are no longer what the task was made from. */
  outcome: "imported" | "known" | "changed";
}

/** The worker then checks the proposal as it does a planner's, and both gates are still ahead. */
export async function importTask(by: Person, { repo, id, proposal, plan: text }: Import): Promise<Imported> {
  requireRole(by, "member");
  const plan = `> Imported from ${id}. No approval came with it, whatever this plan says.\n\n${text}`;
  const imported = { proposal, plan };
  if ((await findSecrets(stringsIn(imported), [])).length > 0) {
    throw new Fault("secret.planning", "The contract or its plan holds a credential; take it out.");
  }
  return transaction(async (tx) => {
    const { id: repositoryId, name } = await loadRepository(tx, { name: repo });
    const taskId = newTaskId(`${repositoryId} ${id}`);
    if (await tx.task.findUnique({ where: { id: taskId }, select: { id: true } })) {
      const isSame = hashOf((await loadTask(tx, taskId)).imported) === hashOf(imported);
      return { taskId, outcome: isSame ? "known" : "changed" };
    }
    await insertTask(tx, {
      id: taskId,
      repository: { id: repositoryId, name },
      requester: named(by),
      assignee: named(by),
      request: [proposal.desiredBehavior, bullets(proposal.acceptanceCriteria), plan].join("\n\n"),
      attachments: [],
      profile: "edit",
      agents: {},
      ...UNSCHEDULED,
      predecessor: null,
      imported,
    });
    return { taskId, outcome: "imported" };
  });
}
