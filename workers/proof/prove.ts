import { needsRed } from "@/lib/domain/contract/contract";
import { describeRun, renderRuns } from "@/lib/domain/evidence/documents";
import type { GateReport, RedReport, SafetyReport } from "@/lib/domain/evidence/reports";
import { bothPresent, describeChanges } from "@/lib/domain/guards/scope";
import { focusedFailures } from "@/lib/domain/proof/baseline";
import { inventoryOf } from "@/lib/domain/proof/inventory";
import { RED_MISSING, redOf } from "@/lib/domain/proof/red";
import { type Refusal, refusal } from "@/lib/domain/reasons";
import { stepsOf } from "@/lib/domain/review/finalizer";
import type { Red, Sealed } from "@/lib/domain/task/task";
import { diffTrees, patchOf } from "@/workers/git/diff";
import type { Files } from "@/workers/steps/step";
import { chainEvidence } from "./chain-evidence";
import { type Candidate, examine } from "./examine";
import type { Formatted } from "./format";
import { proveGreen } from "./green";
import type { Ground } from "./ground";
import { holdRed } from "./red";
import { storeChanges, storeOutputs } from "./viewer-files";

export interface Proof {
  /** Only a proof with no refusal may be sealed. */
  refusals: Refusal[];
  /** What the failing builds printed. */
  output: string;
  sealed: Sealed;
  changedFiles: string[];
  evidence: Files;
}

interface Measured {
  refusals: Refusal[];
  output?: string;
  red?: RedReport;
  gate?: GateReport;
}

/** Proves a submitted tree, once it is formatted: guards, RED on the final tests, GREEN, and the old tests. */
export async function prove(ground: Ground, { candidate, failure }: Formatted): Promise<Proof> {
  if (failure) return describe(ground, candidate, [], { refusals: [failure.refusal], output: failure.output });
  const guards = candidate.refusals.length > 0 ? candidate.refusals : presenceRefusals(ground, candidate);
  const builds = guards.length === 0 && ground.contract.profile !== "read";
  return describe(ground, candidate, guards, builds ? await measure(ground, candidate) : { refusals: guards });
}

/** Proves a change again after it was replayed on a target that moved. Its RED stands. */
export async function proveAgain(ground: Ground, tree: string, red: RedReport | null): Promise<Proof> {
  const candidate = await examine(ground, tree);
  const gate = candidate.refusals.length === 0 ? await proveGreen(ground, candidate, red?.tests ?? []) : undefined;
  const measured = { refusals: gate?.refusals ?? candidate.refusals, output: gate && describeRun(gate.run) };
  return describe(ground, candidate, candidate.refusals, { ...measured, red: red ?? undefined, gate });
}

function presenceRefusals(ground: Ground, { changes }: Candidate): Refusal[] {
  const { contract, scope } = ground;
  if (needsRed(contract)) return bothPresent(scope, changes, redOnBase(ground) !== null);
  const empty = contract.profile !== "read" && changes.length === 0;
  return empty ? [refusal("scope.empty", "Nothing changed.", "Make the change, or call report_blocked.")] : [];
}

/** A focused test that already fails on the base is RED, however it fails. */
function redOnBase({ baseline, contract, startTree }: Ground): Red | null {
  const tests = focusedFailures(baseline(), contract.targetTests);
  return tests.length > 0 ? redOf({ tree: startTree, run: baseline(), expectedFailure: "", tests }, startTree) : null;
}

async function measure(ground: Ground, candidate: Candidate): Promise<Measured> {
  if (!needsRed(ground.contract)) {
    const gate = await proveGreen(ground, candidate, []);
    return { refusals: gate.refusals, output: describeRun(gate.run), gate };
  }
  const recorded = ground.step.task.red ?? redOnBase(ground);
  if (!recorded) return { refusals: [RED_MISSING] };
  const held = await holdRed(ground, candidate, recorded);
  // The gate runs even if RED did not hold: attempts are few, so the coder should hear of every fault at once.
  const stillThere = recorded.tests.filter((id) => inventoryOf(held.report.run).has(id));
  const gate = await proveGreen(ground, candidate, held.refusal ? stillThere : held.report.tests);
  return {
    refusals: [...gate.refusals, ...(held.refusal ? [held.refusal] : [])],
    output: describeRun(gate.refusals.length > 0 ? gate.run : held.report.run),
    red: held.report,
    gate,
  };
}

async function describe(ground: Ground, candidate: Candidate, guards: Refusal[], measured: Measured): Promise<Proof> {
  const { mirror, base, scope, contract, step } = ground;
  const { tree } = candidate;
  const { refusals, red, gate, output = "" } = measured;
  // What the guards refused is not stored: it may hold a secret.
  const stored = guards.length === 0 && contract.profile !== "read";
  const [{ changes, diffSha }, patch] = await Promise.all([
    diffTrees(mirror, base.tree, tree),
    stored ? patchOf(mirror, base.tree, tree) : undefined,
  ]);
  const safety: SafetyReport = {
    baseCommit: base.commit,
    tree,
    diffSha,
    sandbox: step.runner.sandbox.mode,
    files: describeChanges(scope, changes),
    refusals: guards,
  };
  const passed = refusals.length === 0 ? stepsOf(contract) : [];
  const sealed = { tree, diffSha, fileCount: candidate.changes.length, passed, concerns: gate?.concerns ?? [] };
  const evidence: Files = {
    "safety-report.json": safety,
    "diff.patch": patch,
    "changes.json": stored
      ? { baseCommit: base.commit, diffSha, files: await storeChanges(ground, tree, changes) }
      : undefined,
    "outputs.json": gate && refusals.length === 0 ? await storeOutputs(ground, tree) : undefined,
    "red.json": red,
    "gate.json": gate,
    "test-output.md": gate && renderRuns({ "RED, without the change": red?.run, "GREEN, with the change": gate.run }),
    "chain-evidence.json": refusals.length === 0 ? chainEvidence(ground, sealed, red, gate) : undefined,
  };
  return { refusals, output, sealed, evidence, changedFiles: changes.map(({ path }) => path) };
}
