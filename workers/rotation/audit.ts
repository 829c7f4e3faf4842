import { recordAudit } from "@/lib/commands/runner/record-audit";
import { renderAudit } from "@/lib/domain/rotation/handoff";
import { rotationModes, unfinishedRotation } from "@/lib/domain/rotation/rotation";
import { STATES } from "@/lib/domain/task/states";
import { groundOf } from "@/workers/proof/ground";
import { agentNamed } from "@/workers/roles/cast";
import { faultOf } from "@/workers/runner/faults";
import { openProject } from "@/workers/steps/project";
import { implied, type Step } from "@/workers/steps/step";
import { currentTree } from "@/workers/steps/workspace";
import { writeCheckpoint } from "./checkpoint";

/** Says whether a rotation could go ahead, and what its checkpoint would hold. The coder is not disturbed. */
export async function auditRotation(step: Step, agent?: string): Promise<void> {
  const { task } = step;
  const blockers = unfinishedRotation(task) ? ["Another rotation is in flight."] : [];
  if (blockers.length === 0 && !rotationModes(task).includes("execute")) {
    blockers.push(`The coder does not have the turn: ${STATES[task.state].words}.`);
  }
  let draft = "";
  try {
    const ground = await groundOf(await openProject(step));
    draft = await writeCheckpoint(ground, await currentTree(ground.mirror, task), null);
    agentNamed(ground, agent ?? implied(task.sessions.coder, "coder").agent, "successor");
  } catch (error) {
    blockers.push(faultOf(error).message);
  }
  await recordAudit(task.id, renderAudit(blockers, draft));
}
