import type { Concern, GateReport } from "@/lib/domain/evidence/reports";
import type { Edit } from "@/lib/domain/guards/content";
import { concernAbout, replayPlan, replayRefusal, sortTestEdits, testsAtStake } from "@/lib/domain/proof/old-tests";
import type { Run, TestId } from "@/lib/domain/proof/run";
import { isJvmSource, onlyAdds, shadowingClass } from "@/lib/domain/proof/test-files";
import type { Refusal } from "@/lib/domain/reasons";
import { listFiles } from "@/workers/git/trees";
import { build } from "./build";
import { type Candidate, undoing } from "./examine";
import type { Ground } from "./ground";

type Replay = Pick<GateReport, "refusals" | "replayed" | "concerns">;

type Outcome = Refusal | "uncompiled" | null;

/** An edit to an old test may not hide a break: its base version has to pass on the new code. */
export async function replayOldTests(ground: Ground, candidate: Candidate, ignored: TestId[]): Promise<Replay> {
  const { contract, scope, mirror } = ground;
  const edits = candidate.edits.filter(({ path }) => scope.isTest(path));
  const { cases, helpers, fixtures, added } = sortTestEdits(edits, contract.changesTests, ground.baseline());
  const concerns = [...fixtures.map(({ path }) => concernAbout.fixture(path)), ...(await shadows(ground, candidate))];
  const result: Replay = { refusals: [], replayed: [], concerns };

  async function replay(files: Edit[]): Promise<Outcome> {
    const atStake = testsAtStake(files, ground.baseline());
    if (atStake.length === 0) return null;
    const refusalOf = (run: Run): Refusal | null => replayRefusal(run, atStake, ignored);
    const tree = await undoing(mirror, candidate.tree, [...files, ...added]);
    const plan = replayPlan(contract.rules.toolchain, files, atStake);
    const run = await build(ground, {
      purpose: "old tests on the new code",
      tree,
      plan,
      reuse: (old) => !refusalOf(old),
    });
    return run.outcome === "compile-error" ? "uncompiled" : refusalOf(run);
  }

  await bisect(cases, replay, (files, outcome) => {
    const paths = files.map(({ path }) => path);
    if (outcome === "uncompiled") concerns.push(...paths.map(concernAbout.uncompiled));
    else if (outcome) result.refusals.push(outcome);
    else result.replayed.push(...paths);
  });
  const replayed = cases.filter(({ path }) => result.replayed.includes(path));
  await bisect(
    result.refusals.length === 0 ? helpers : [],
    (files) => replay([...files, ...replayed]),
    (files, outcome) => {
      // A fake that grew with its interface no longer compiles as it was, which is fine.
      const doubtful = files.filter((file) => outcome && (outcome !== "uncompiled" || !onlyAdds(file)));
      concerns.push(...doubtful.map(({ path }) => concernAbout.helper(path)));
    },
  );
  return result;
}

/** Halves a set that does not compile, so that one such file cannot shield the others. */
async function bisect(
  files: Edit[],
  replay: (files: Edit[]) => Promise<Outcome>,
  record: (files: Edit[], outcome: Outcome) => void,
): Promise<void> {
  if (files.length === 0) return;
  const outcome = await replay(files);
  if (outcome !== "uncompiled" || files.length === 1) return record(files, outcome);
  const half = Math.ceil(files.length / 2);
  await bisect(files.slice(0, half), replay, record);
  await bisect(files.slice(half), replay, record);
}

async function shadows({ mirror, scope, startTree }: Ground, { edits }: Candidate): Promise<Concern[]> {
  const product = (await listFiles(mirror, startTree)).filter((path) => isJvmSource(path) && !scope.isTest(path));
  return edits.flatMap((edit) => {
    const name = isJvmSource(edit.path) && shadowingClass(edit, scope.isTest(edit.path), product);
    return name ? [concernAbout.shadow(edit.path, name)] : [];
  });
}
