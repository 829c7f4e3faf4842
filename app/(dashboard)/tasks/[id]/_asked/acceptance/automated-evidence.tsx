import type { ReactNode } from "react";
import { AgentName } from "@/app/_ui/agent-name";
import { Fact } from "@/app/_ui/mark";
import { Statement } from "@/app/_ui/prose";
import { VERDICT_TONES } from "@/app/_ui/verdict-badge";
import { count } from "@/lib/domain/text";
import type { TaskRecord } from "@/lib/queries/task-record";
import { Patch } from "../../_evidence/changes/patch";
import { tally } from "../../_evidence/tests/tally";

export function AutomatedEvidence({ task, red, gate, fresh }: TaskRecord): ReactNode {
  const { verdict, sessions } = task;
  const { coder, reviewer } = sessions;
  const sameModel =
    coder && reviewer && coder.model === reviewer.model && (coder.model !== null || coder.agent === reviewer.agent);
  return (
    <ul className="space-y-2">
      {red && (
        <Fact tone="good">
          <Jump to="tests">RED</Jump>: {count(red.tests.length, "test")} failed without the change.
          {red.expectedFailure && (
            <p className="text-muted">
              The coder had predicted <code className="code text-ink">{red.expectedFailure}</code>
            </p>
          )}
        </Fact>
      )}
      {red?.dependedOn && (
        <Fact tone="warn">
          <span className="font-medium">RED depended on this.</span> The tests could not run on the base's code, so they
          failed with these edits in place.
          <div className="mt-2">
            <Patch text={red.dependedOn} />
          </div>
        </Fact>
      )}
      {gate && (
        <Fact tone="good">
          <Jump to="tests">GREEN</Jump>: {tally(gate.run)} with the change, on a clean checkout.
          {fresh && <p className="text-muted">The focused tests then passed once more.</p>}
        </Fact>
      )}
      {verdict && (
        <Fact tone={VERDICT_TONES[verdict.verdict]}>
          <Jump to="verdict">Blind review</Jump>: {verdict.verdict}, from {reviewer && <AgentName session={reviewer} />}
          <p className="text-muted">
            <Statement text={verdict.summary} />
          </p>
        </Fact>
      )}
      {sameModel && <Fact tone="warn">The reviewer was the same model as the coder, in a session of its own.</Fact>}
    </ul>
  );
}

function Jump({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <a href={`#${to}`} className="link font-medium">
      {children}
    </a>
  );
}
