import { signRecord } from "@/lib/commands/runner/sign-record";
import type { Destination } from "@/lib/domain/publication/publication";
import { addNote } from "@/workers/git/notes";
import { inCheckout } from "@/workers/git/places";
import { causeOf } from "@/workers/git/run";
import { dropTaskBranch } from "@/workers/git/task-branch";
import { faultOf } from "@/workers/runner/faults";
import type { Project } from "@/workers/steps/project";

/**
 * The note comes before the report, and replaces any that an interrupted attempt left, so a landed task has one
 * record. The commit is made by now, which matters more than a note or a branch that git refuses to touch.
 */
export async function complete(
  { step, mirror }: Project,
  landed: { commit: string; tree: string },
  targetMoved: boolean,
  destination?: Destination,
): Promise<void> {
  const { id, base, sealed } = step.task;
  const dropped = !destination && dropTaskBranch(mirror, id).catch(() => {});
  const record = await signRecord(id, landed);
  const noteFault = await addNote(inCheckout(mirror.source), landed.commit, record).catch((error: unknown) =>
    noteFaultOf(error),
  );
  await dropped;
  const branch = destination?.branch ?? base?.branch;
  const integration = { ...landed, branch, diffSha: sealed?.diffSha, targetMoved, pushed: false, noteFault };
  await step.report(
    { type: "land", commit: landed.commit, destination },
    { runner: { "integration.json": integration, "record.json": record } },
  );
}

/** Without git's advice to retry, since the landing is over. */
function noteFaultOf(error: unknown): string {
  const { message, detail } = faultOf(error);
  return detail ? causeOf(detail) : message;
}
