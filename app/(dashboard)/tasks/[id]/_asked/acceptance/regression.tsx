import type { ReactNode } from "react";
import { Fact } from "@/app/_ui/mark";
import { Names, Statement } from "@/app/_ui/prose";
import type { ChangedFile } from "@/lib/domain/evidence/reports";
import { count } from "@/lib/domain/text";
import type { TaskRecord } from "@/lib/queries/task-record";

export function Regression({ task, safety, gate, baseline }: TaskRecord): ReactNode {
  const { contract, sealed } = task;
  const paths = (holds: (file: ChangedFile) => boolean): string[] =>
    (safety?.files ?? []).filter(holds).map(({ path }) => path);
  const oldTests = paths(({ kind, status }) => kind === "test" && status !== "added");
  const replayed = (path: string): boolean => gate?.replayed.includes(path) ?? false;
  const warnings = {
    "Protected files were changed": paths(({ kind }) => kind === "protected"),
    "Old test files were edited or deleted": oldTests.filter((path) => !replayed(path)),
    "These tests no longer run": gate?.lost ?? [],
    "These tests run fewer times":
      gate?.fewerInvocations.map(({ test, before, after }) => `${test}: ${before}, now ${after}`) ?? [],
    "Flaky: these passed only on a retry": gate?.flaky ?? [],
  };
  const ran = baseline?.run.tests.filter(({ status }) => status !== "skipped").length ?? 0;
  return (
    <ul className="space-y-2">
      {Object.entries(warnings)
        .filter(([, names]) => names.length > 0)
        .map(([warning, names]) => (
          <Fact key={warning} tone="warn">
            <span className="font-medium">{warning}.</span>
            <Names items={names} />
          </Fact>
        ))}
      {oldTests.some(replayed) && (
        <Fact tone="accent">
          Old test files were edited. As they were before, they still pass on the new code.
          <Names items={oldTests.filter(replayed)} />
        </Fact>
      )}
      <Fact tone="good">
        {task.profile === "read"
          ? "No file changed."
          : `${count(sealed?.fileCount ?? 0, "file")} changed, of ${contract?.maxChangedFiles} allowed, all within the contract.`}
      </Fact>
      {gate && baseline && gate.lost.length === 0 && (
        <Fact tone={ran > 0 ? "good" : "neutral"}>
          {ran > 0
            ? `No old test went missing or was skipped (${ran.toLocaleString("en")} on the base).`
            : "The base commit had no tests."}
        </Fact>
      )}
      {gate && safety && oldTests.length === 0 && <Fact tone="good">No old test file was touched.</Fact>}
      {[...new Set(contract?.nonGoals)].map((nonGoal) => (
        <Fact key={nonGoal} tone="neutral">
          <span className="text-muted">Not part of this:</span> <Statement text={nonGoal} />
        </Fact>
      ))}
    </ul>
  );
}
