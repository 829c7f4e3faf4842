import type { ReactNode } from "react";
import { Notice } from "@/app/_ui/notice";
import { Statements } from "@/app/_ui/prose";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Patch } from "../changes/patch";
import { RunPanel } from "./run";

export function Tests({ red, gate, fresh, baseline, safety }: TaskRecord): ReactNode {
  const refusals = [...(safety?.refusals ?? []), ...(gate?.tree === safety?.tree ? (gate?.refusals ?? []) : [])];
  const focused = red?.tests ?? [];
  return (
    <>
      {refusals.length > 0 && (
        <Notice tone="bad" title="The runner refused the last submission">
          <Statements items={refusals.map(({ message }) => message)} />
        </Notice>
      )}
      <div className="grid items-start gap-3 lg:grid-cols-2">
        {red && (
          <RunPanel name="RED" meaning="without the change" report={red} focused={focused}>
            {red.expectedFailure && (
              <p>
                <span className="text-muted">The coder predicted</span>{" "}
                <code className="code">{red.expectedFailure}</code>
              </p>
            )}
            {red.dependedOn && (
              <>
                <p className="font-medium text-warn">RED depended on this:</p>
                <Patch text={red.dependedOn} />
              </>
            )}
          </RunPanel>
        )}
        {gate && <RunPanel name="GREEN" meaning="with the change" report={gate} focused={focused} />}
        {baseline && <RunPanel name="Baseline" meaning="on the base commit" report={baseline} focused={[]} />}
        {fresh && <RunPanel name="Fresh check" meaning="on the sealed tree" report={fresh} focused={[]} />}
      </div>
    </>
  );
}
