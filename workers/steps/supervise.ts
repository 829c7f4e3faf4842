import { needsRed } from "@/lib/domain/contract/contract";
import { type Check, checkProgress, type Facts, renderCheck } from "@/lib/domain/supervision/check";
import { bullets } from "@/lib/domain/text";
import { evidenceText } from "@/lib/store/evidence";
import { diffTrees } from "@/workers/git/diff";
import type { Ground } from "@/workers/proof/ground";
import type { Errand } from "@/workers/roles/errand";
import { snapshotWorkspace } from "./workspace";

/** Looks at the workspace and the builds, never at what the coder says, whenever a turn ends unfinished. */
export class Supervisor {
  private readonly checks: Check[] = [];
  private readonly startTree: string;

  constructor(
    private readonly ground: Ground,
    private readonly errand: Errand,
  ) {
    this.startTree = ground.step.task.sealed?.tree ?? ground.startTree;
  }

  /** The correction to send, or null when it has stopped the task. */
  async check(): Promise<string | null> {
    const { step } = this.ground;
    const check = checkProgress(await this.facts(), this.startTree, this.checks);
    this.checks.push(check);
    const before = (await evidenceText(step.task, "supervision.md")) ?? "# Supervision\n\n";
    const evidence = { runner: { "supervision.md": before + renderCheck(check, new Date().toISOString()) } };
    await step.report(check.failure ? { type: "stop", reason: check.failure } : { type: "attach" }, evidence);
    if (check.failure) return null;
    return `Your turn ended, but the task is not finished, and saying so does not finish it.\n\n${bullets(check.notDone)}\n\n${check.nextAction} If you cannot, call report_blocked.`;
  }

  private async facts(): Promise<Facts> {
    const { mirror, step, startTree, contract } = this.ground;
    const tree = await snapshotWorkspace(mirror, step.task);
    return {
      tree,
      changedFiles: (await diffTrees(mirror, startTree, tree)).changes.length,
      redRecorded: needsRed(contract) ? step.task.red !== null : null,
      distinctResults: this.errand.results.size,
    };
  }
}
