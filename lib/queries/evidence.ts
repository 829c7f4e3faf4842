import { z } from "zod";
import { type EvidenceRef, findEvidence } from "@/lib/domain/evidence/evidence";
import type { Person } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { evidenceBytes } from "@/lib/store/evidence";
import { wholeNumber, withoutBlanks } from "./parameters";
import { getTask } from "./task";
import { refuseIfWithheld } from "./withholding";

export const versionSchema = z.object({ round: wholeNumber.optional(), sha: z.string().optional() });

/** The newest version, unless `round` or `sha` names another. */
export async function readEvidence(
  reader: Person,
  taskId: string,
  name: string,
  parameters: Record<string, unknown>,
): Promise<{ ref: EvidenceRef; bytes: Buffer }> {
  const { round, sha } = parseInput(versionSchema, withoutBlanks(parameters));
  const task = await getTask(taskId);
  await refuseIfWithheld(task, reader, name);
  const { evidence } = task;
  const ref = findEvidence(sha ? evidence.filter((version) => version.sha === sha) : evidence, name, round);
  if (ref) return { ref, bytes: await evidenceBytes(ref) };
  const which = `${round === undefined ? "" : ` in round ${round}`}${sha ? " with that hash" : ""}`;
  throw new Fault("missing.evidence", `${taskId} has no evidence named ${name}${which}.`);
}
