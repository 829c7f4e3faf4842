import { join } from "node:path";
import { type Change, type Entry, GITLINK, SYMLINK } from "@/lib/domain/changes";
import { describeRun } from "@/lib/domain/evidence/documents";
import { breakageOf } from "@/lib/domain/proof/inventory";
import { formatPlan } from "@/lib/domain/proof/plans";
import type { BuildPlan } from "@/lib/domain/proof/run";
import { Fault, type Refusal, refusal } from "@/lib/domain/reasons";
import { diffTrees } from "@/workers/git/diff";
import { snapshotFolder } from "@/workers/git/folders";
import { withPlainFile } from "@/workers/toolchains/files";
import { build } from "./build";
import { applying, type Candidate, examine } from "./examine";
import type { Ground } from "./ground";

export interface Formatted {
  /** The tree to prove, as the guards see it. */
  candidate: Candidate;
  /** What the formatter made of the coder's files, as they were on its disk. */
  files: { path: string; bytes: Buffer }[];
  failure?: { refusal: Refusal; output: string };
}

/** Runs the repository's formatter, if it has one, and keeps only what it did to the files that the coder changed. */
export async function format(ground: Ground, candidate: Candidate): Promise<Formatted> {
  const { mirror, contract } = ground;
  const plan = formatPlan(contract.rules.toolchain);
  const coders = new Set(candidate.changes.filter(({ after }) => isFile(after)).map(({ path }) => path));
  const files: Formatted["files"] = [];
  if (!plan || coders.size === 0 || candidate.refusals.length > 0) return { candidate, files };

  const edits: Change[] = [];
  async function onFinished(folder: string, stateFolder: string): Promise<void> {
    const { changes } = await diffTrees(mirror, candidate.tree, await snapshotFolder(mirror, folder, stateFolder));
    for (const change of changes.filter(
      ({ path, before, after }) => coders.has(path) && before?.mode === after?.mode,
    )) {
      const bytes = await withPlainFile(join(folder, change.path), (_size, read) => read());
      if (!bytes) continue;
      edits.push(change);
      files.push({ path: change.path, bytes });
    }
  }
  const run = await build(ground, { purpose: "format", tree: candidate.tree, plan, reuse: () => false, onFinished });
  const breakage = breakageOf(run);
  if (breakage) {
    await requireFormatter(ground, plan);
    const fault = refusal("green.format", `The formatter's build ${breakage}.`, "Fix what its output shows.");
    return { candidate, files, failure: { refusal: fault, output: describeRun(run) } };
  }
  if (edits.length === 0) return { candidate, files };
  return { candidate: await examine(ground, await applying(mirror, candidate.tree, edits)), files };
}

/** A formatter that fails without the change too is not the coder's to mend, so it stops the task and spends no attempt. */
async function requireFormatter(ground: Ground, plan: BuildPlan): Promise<void> {
  const order = { purpose: "the formatter on the base", tree: ground.startTree, plan };
  const run = await build(ground, { ...order, reuse: (old) => !breakageOf(old) });
  const breakage = breakageOf(run);
  if (!breakage) return;
  throw new Fault(
    "setup.toolchain",
    `The formatter's build ${breakage}, even without the change; mend or remove toolchain.format, then redo the task.`,
    run.output,
  );
}

function isFile(entry: Entry | null): boolean {
  return entry !== null && entry.mode !== SYMLINK && entry.mode !== GITLINK;
}
