import { findEvidence } from "@/lib/domain/evidence/evidence";
import type { Task } from "@/lib/domain/task/task";
import { listOf } from "@/lib/domain/text";
import { database } from "@/lib/store/database";
import { evidenceJson } from "@/lib/store/evidence";
import { loadTask } from "@/lib/store/tasks";
import { diffTrees } from "@/workers/git/diff";
import { replayOnto } from "@/workers/git/merge";
import { applying } from "@/workers/proof/examine";
import type { Ground } from "@/workers/proof/ground";
import { faultOf } from "@/workers/runner/faults";

/** `handover.json`: the in-contract work of a superseded task, without its planning files. */
export interface Handover {
  baseCommit: string;
  tree: string;
}

/** The start tree with what the new contract allows of a predecessor's work. It is proved again like any other. */
export async function withInheritedWork({ step, mirror, base, startTree, scope }: Ground): Promise<string> {
  const handover = await handoverTo(step.task);
  if (!handover) return startTree;
  const merged = await replayOnto(mirror, { ...handover, tipCommit: base.commit }).catch(faultOf);
  if ("tree" in merged) {
    const { changes } = await diffTrees(mirror, base.tree, merged.tree);
    return applying(
      mirror,
      startTree,
      changes.filter(({ path }) => scope.mayChange(path)),
    );
  }
  const cause =
    "conflicts" in merged ? `It conflicts with ${base.branch} in ${listOf(merged.conflicts)}.` : merged.message;
  step.log.add("build", { kind: "tool", text: `The earlier task's work is not carried over. ${cause}` });
  return startTree;
}

/** A predecessor that was superseded before any coding passes on what its own predecessor left. */
async function handoverTo({ predecessor }: Task): Promise<Handover | null> {
  if (!predecessor) return null;
  const earlier = await loadTask(await database(), predecessor.id);
  return findEvidence(earlier.evidence, "handover.json") ? evidenceJson(earlier, "handover.json") : handoverTo(earlier);
}
