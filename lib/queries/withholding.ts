import type { Person } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { turnOf } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { loadRepository } from "@/lib/store/repositories";

/** The evidence that holds or may quote the coder's account. A `report.md` is the work itself, and is never withheld. */
export const NARRATIVE: readonly string[] = [
  "receipt.json",
  "progress.md",
  "supervision.md",
  "checkpoint.md",
  "rotation.md",
  "rotation-audit.md",
  "handover.json",
];

/** Whether the coder's own words are kept from this person: until they decide on the sealed diff, or the task ends. */
export async function withholdsNarrative(task: Task, person: Pick<Person, "id">): Promise<boolean> {
  if (turnOf(task.state) === "final" || hasDecided(task, person)) return false;
  const { overrides } = await loadRepository(await database(), { id: task.repository.id });
  return Boolean(overrides.withholdSummary || task.contract?.rules.withholdSummary);
}

export async function refuseIfWithheld(task: Task, person: Pick<Person, "id">, name: string): Promise<void> {
  if (NARRATIVE.includes(name) && (await withholdsNarrative(task, person))) {
    throw new Fault(
      "forbidden.withheld",
      `${name} holds the coder's own words; you can read it once you have decided.`,
    );
  }
}

/** The round counts too: a report has the same empty diff in each, and a reworked task keeps its old seal for a time. */
function hasDecided({ decisions, sealed, round }: Task, { id }: Pick<Person, "id">): boolean {
  const last = decisions.findLast(({ gate, by }) => gate === "acceptance" && by.id === id);
  return last !== undefined && last.diffSha === sealed?.diffSha && last.round === round;
}
