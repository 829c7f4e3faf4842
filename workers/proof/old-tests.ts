import type { Concern, GateReport } from "@/lib/domain/evidence/reports";
import type { Edit } from "@/lib/domain/guards/content";
import { concernAbout, replayRefusal, sortTestEdits, testsAtStake } from "@/lib/domain/proof/old-tests";
import { focusedPlan } from "@/lib/domain/proof/plans";
import type { Run, TestId } from "@/lib/domain/proof/run";
import { isSource, shadowedBy } from "@/lib/domain/proof/test-files";
import type { Refusal } from "@/lib/domain/reasons";
import { listFiles } from "@/workers/git/trees";
import { build } from "./build";
import { type Candidate, undoing } from "./examine";
import type { Ground } from "./ground";

type Replay = Pick<GateReport, "refusals" | "replayed" | "concerns">;

/** An edit to an old test may not hide a break: its base version has to pass on the new code. */
export async function replayOldTests(ground: Ground, candidate: Candidate, lost: TestId[]): Promise<Replay> {
  const { contract, scope, mirror } = ground;
  const edits = candidate.edits.filter(({ path }) => scope.isTest(path));
  const { cases, helpers, fixtures, added } = sortTestEdits(edits, contract.changesTests, ground.baseline());
  const concerns = [
    ...fixtures.map(({ path }) => concernAbout.fixture(path)),
    ...(await shadows(ground, candidate, edits)),
  ];
  const result: Replay = { refusals: [], replayed: [], concerns };

  async function replay(files: Edit[]): Promise<Refusal | "uncompiled" | null> {
    const atStake = testsAtStake(files, ground.baseline());
    if (atStake.length === 0) return null;
    const filters = new Map(atStake.map(({ task, suite }) => [`${task} ${suite}`, { task, filter: suite }]));
    const refusalOf = (run: Run): Refusal | null => replayRefusal(run, atStake, [...ground.knownFailures, ...lost]);
    const tree = await undoing(mirror, candidate.tree, [...files, ...added]);
    const plan = focusedPlan([...filters.values()]);
    const run = await build(ground, {
      purpose: "old tests on the new code",
      tree,
      plan,
      reuse: (old) => !refusalOf(old),
    });
    return run.outcome === "compile-error" ? "uncompiled" : refusalOf(run);
  }

  async function replayCases(files: Edit[]): Promise<void> {
    const outcome = await replay(files);
    const paths = files.map(({ path }) => path);
    if (outcome === null) result.replayed.push(...paths);
    else if (outcome !== "uncompiled") result.refusals.push(outcome);
    else if (files.length === 1) concerns.push(...paths.map(concernAbout.uncompiled));
    else {
      // One file that no longer compiles must not shield the others.
      const half = Math.ceil(files.length / 2);
      await replayCases(files.slice(0, half));
      await replayCases(files.slice(half));
    }
  }

  if (cases.length > 0) await replayCases(cases);
  if (helpers.length > 0 && result.refusals.length === 0) {
    // A fake that had to follow its interface no longer compiles, which is fine. One that was made lenient still does.
    const outcome = await replay([...helpers, ...cases.filter(({ path }) => result.replayed.includes(path))]);
    if (outcome && outcome !== "uncompiled") concerns.push(concernAbout.helpers(helpers.map(({ path }) => path)));
  }
  return result;
}

async function shadows({ mirror, scope }: Ground, { tree }: Candidate, edits: Edit[]): Promise<Concern[]> {
  const sources = edits.filter(({ path, before }) => !before && isSource(path));
  if (sources.length === 0) return [];
  const product = (await listFiles(mirror, tree)).filter((path) => isSource(path) && !scope.isTest(path));
  return sources.flatMap(({ path }) => {
    const shadowed = shadowedBy(path, product);
    return shadowed ? [concernAbout.shadow(path, shadowed)] : [];
  });
}
