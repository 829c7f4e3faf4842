import { z } from "zod";
import { findUser, toPerson } from "@/lib/auth/users";
import type { Caller } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import type { Task } from "@/lib/domain/task/task";
import { transaction } from "@/lib/store/database";
import { applyCommand } from "@/lib/store/tasks";

export const assigneeSchema = z.strictObject({ assignee: z.string().max(254).nullable() });

/** `assignee` is an e-mail address, or null for nobody. */
export function assignTask(by: Caller, taskId: string, body: unknown): Promise<Task> {
  const { assignee } = parseInput(assigneeSchema, body);
  return transaction(async (tx) => {
    const user = assignee === null ? null : await findUser(tx, assignee);
    if (assignee !== null && !user) throw new Fault("missing.user", `Nobody here has the address ${assignee}.`);
    return applyCommand(tx, taskId, { type: "assign", by, to: user && toPerson(user) });
  });
}
