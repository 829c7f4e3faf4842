import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@/lib/domain/hash";
import { Fault } from "@/lib/domain/reasons";
import { renderClosingReport } from "@/lib/domain/rotation/handoff";
import type { Progress, Rotation } from "@/lib/domain/rotation/rotation";
import { diffTrees } from "@/workers/git/diff";
import type { Ground } from "@/workers/proof/ground";
import { agentNamed } from "@/workers/roles/cast";
import { faultOf } from "@/workers/runner/faults";
import { foldersOf } from "@/workers/runner/folders";
import { type Files, implied } from "@/workers/steps/step";
import { snapshotWorkspace } from "@/workers/steps/workspace";
import { askPredecessor, writeCheckpoint } from "./checkpoint";
import { handOver } from "./hand-over";

/** Goes on from the last recorded step. The predecessor's process has ended: its step held the workspace before this one. */
export async function rotate(ground: Ground): Promise<void> {
  const { step, mirror, startTree } = ground;
  const now = (): Rotation => implied(step.task.rotation, "rotation");
  const advance = (progress: Progress, runner: Files = {}): Promise<void> =>
    step.report({ type: "advance-rotation", progress }, { runner });

  const tree = await snapshotWorkspace(mirror, step.task);
  if (now().tree !== tree) await advance({ step: 1, tree, wrong: null });
  if (now().step < 2) {
    const checkpoint = await writeCheckpoint(ground, tree, await askPredecessor(ground, now(), tree));
    await advance({ step: 2, digest: sha256(checkpoint) }, { "checkpoint.md": checkpoint });
  }
  const agent = agentNamed(ground, now().agent ?? now().predecessor.agent, "successor");
  await requireUnchanged(ground, tree);
  if (now().step < 3) await advance({ step: 3 });
  if (now().step < 6) await handOver(ground, agent);
  await requireUnchanged(ground, tree);
  const leftovers = (await diffTrees(mirror, startTree, tree)).changes.map(({ path }) => path);
  const archived = await archive(step.task.id, now().predecessor.id);
  await advance({ step: 7 }, { "rotation.md": renderClosingReport(now(), leftovers, archived) });
}

async function requireUnchanged({ mirror, step }: Ground, tree: string): Promise<void> {
  if ((await snapshotWorkspace(mirror, step.task)) === tree) return;
  throw new Fault(
    "agent.handoff",
    "The workspace changed after its checkpoint was taken; recover the rotation to take a new one.",
  );
}

async function archive(taskId: string, sessionId: string): Promise<string> {
  const { homes, archive: folder } = foldersOf(taskId);
  try {
    await mkdir(folder, { recursive: true });
    if (!existsSync(join(folder, sessionId))) await rename(join(homes, sessionId), join(folder, sessionId));
    return "The predecessor's session is archived until the task ends.";
  } catch (error) {
    return `The predecessor could not be archived, so both sessions are kept. ${faultOf(error).message}`;
  }
}
