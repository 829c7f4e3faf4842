import type { ReactNode } from "react";
import { Notice } from "@/app/_ui/notice";
import { Statements } from "@/app/_ui/prose";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Patch } from "../changes/patch";
import { RunPanel } from "./run";
import { TestTable } from "./table";

const RUNS = [
  { key: "baseline", name: "Baseline", meaning: "on the base commit" },
  { key: "red", name: "RED", meaning: "without the change" },
  { key: "gate", name: "GREEN", meaning: "with the change" },
  { key: "fresh", name: "Fresh check", meaning: "on the sealed tree" },
] as const;

export function Tests(record: TaskRecord): ReactNode {
  const { task, red, gate, safety } = record;
  const refusals = [...(safety?.refusals ?? []), ...(gate?.tree === safety?.tree ? (gate?.refusals ?? []) : [])];
  const runs = RUNS.flatMap((run) => {
    const [report, ref] = [record[run.key], findEvidence(task.evidence, `${run.key}.json`)];
    return report && ref ? [{ ...run, report, ref }] : [];
  });
  return (
    <>
      {refusals.length > 0 && (
        <Notice tone="bad" title="The runner refused the last submission">
          <Statements items={refusals.map(({ message }) => message)} />
        </Notice>
      )}
      <TestTable taskId={task.id} columns={runs.map(({ name, ref }) => ({ name, ref }))} focused={red?.tests ?? []} />
      <div className="grid items-start gap-3 lg:grid-cols-2">
        {runs.map(({ key, name, meaning, report, ref }) => (
          <RunPanel
            key={key}
            name={name}
            meaning={key !== "baseline" && ref.round < task.round ? `${meaning}, in round ${ref.round}` : meaning}
            report={report}
          >
            {key === "red" && red?.expectedFailure && (
              <p>
                <span className="text-muted">The coder predicted</span>{" "}
                <code className="code">{red.expectedFailure}</code>
              </p>
            )}
            {key === "red" && red?.dependedOn && (
              <>
                <p className="font-medium text-warn">RED depended on this:</p>
                <Patch text={red.dependedOn} />
              </>
            )}
          </RunPanel>
        ))}
      </div>
    </>
  );
}
