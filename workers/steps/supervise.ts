import { needsRed } from "@/lib/domain/contract/contract";
import type { Reason } from "@/lib/domain/reasons";
import { type Check, checkOf, type Facts, madeProgress, renderCheck } from "@/lib/domain/supervision/check";
import type { Note } from "@/lib/domain/task/notes";
import { database } from "@/lib/store/database";
import { evidenceText } from "@/lib/store/evidence";
import { loadTask } from "@/lib/store/tasks";
import { diffTrees } from "@/workers/git/diff";
import type { Ground } from "@/workers/proof/ground";
import { type Errand, isAgentsToMend } from "@/workers/roles/errand";
import { newNotesPrompt } from "@/workers/roles/prompts";
import { askSupervisor } from "@/workers/roles/supervisor";
import { faultOf } from "@/workers/runner/faults";
import type { Files, Step } from "./step";
import { snapshotWorkspace } from "./workspace";

/** Watches one coder. It goes by the workspace and the builds, never by what the coder says. */
export class Supervisor {
  private readonly seenTrees: Set<string>;
  private results = 0;
  private stalled = 0;
  private checkedAtMs = 0;
  private notesTold: number;
  /** Why the running turn was interrupted: for a person's note, or with this correction. */
  private interruption: { correction: string | null } | null = null;

  /** `startTree` is the workspace before the first turn. */
  constructor(
    private readonly ground: Ground,
    private readonly errand: Errand,
    startTree: string,
  ) {
    this.seenTrees = new Set([startTree]);

    this.notesTold = ground.step.task.notes.length;
  }

  /** With the first prompt: the wait for a free agent, and its start, are not the coder's idleness. */
  begin(): void {
    this.checkedAtMs = this.ground.step.clock.ms;
  }

  /** Ends supervision with a last check that records what was and was not done. */
  async fail({ code, message }: Reason): Promise<void> {
    await this.errand.leftOver();
    await this.check(false, { code, message });
  }

  /** During a turn: whether to interrupt it. A coder that waits for a build is left alone. */
  async watch(): Promise<boolean> {
    const { step, settings, contract } = this.ground;
    if (step.clock.paused) return false;
    if ((await this.newNotes()).some(({ to }) => to === "coder")) this.interruption = { correction: null };
    // A report leaves no trace until it is in, so only its budget bounds it.
    else if (
      contract.profile !== "read" &&
      step.clock.ms - this.checkedAtMs >= settings.supervision.intervalSeconds * 1000
    ) {
      const { correction, failure } = await this.check(false);
      if (correction || failure) this.interruption = { correction };
    }
    return this.interruption !== null;
  }

  /** After a turn that left the work unfinished: the next prompt, or null when the task has stopped. */
  async followUp(): Promise<string | null> {
    const { step } = this.ground;
    const result = await this.errand.leftOver();
    if (step.isOver) return null;
    const { correction } = this.interruption ?? (await this.check(true));
    this.interruption = null;
    const notes = await this.newNotes();
    this.notesTold += notes.length;
    return step.isOver ? null : [result, newNotesPrompt(step.task, notes), correction].filter(Boolean).join("\n\n");
  }

  private async newNotes(): Promise<Note[]> {
    return (await loadTask(await database(), this.ground.step.task.id)).notes.slice(this.notesTold);
  }

  private async check(turnEnded: boolean, failure?: Reason): Promise<Check> {
    const { step } = this.ground;
    const facts = await this.facts();
    this.stalled = madeProgress(facts, this.seenTrees, this.results) ? 0 : this.stalled + 1;
    this.seenTrees.add(facts.tree);
    this.results = facts.distinctResults;
    const judgement = failure ? null : await askSupervisor(this.ground, facts.tree);
    const check = checkOf({ facts, stalled: this.stalled, turnEnded, judgement, failure }, new Date().toISOString());
    if (!step.isOver) await step.report({ type: "check", check }, { runner: await journalWith(step, check) });
    this.checkedAtMs = step.clock.ms;
    return check;
  }

  private async facts(): Promise<Facts> {
    const { mirror, step, startTree, contract } = this.ground;
    const snapshot = await snapshotWorkspace(mirror, step.task).catch(faultOf);
    if (typeof snapshot !== "string" && !isAgentsToMend(snapshot)) throw snapshot;
    const [tree, obstacle] = typeof snapshot === "string" ? [snapshot, null] : [startTree, snapshot.message];
    return {
      tree,
      obstacle,
      changedFiles: (await diffTrees(mirror, startTree, tree)).changes.length,
      redRecorded: needsRed(contract) ? step.task.red !== null : null,
      distinctResults: this.errand.results.size,
    };
  }
}

export async function journalWith({ task }: Step, check: Check): Promise<Files> {
  return {
    "supervision.md": ((await evidenceText(task, "supervision.md")) ?? "# Supervision\n\n") + renderCheck(check),
  };
}
