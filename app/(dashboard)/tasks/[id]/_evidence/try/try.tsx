import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/app/_ui/button";
import { Section } from "@/app/_ui/prose";
import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import type { Task } from "@/lib/domain/task/task";
import { evidencePath } from "../address";
import { fileSize } from "../amounts";
import { Outputs } from "./outputs";

/** The sealed work, in each form in which a person can try it. */
export function Try({ task, outputs }: { task: Task; outputs: EvidenceRef }): ReactNode {
  // The newest patch may be that of a refused submission, which has no outputs.
  const patch = task.evidence.find(({ name, at }) => name === "diff.patch" && at === outputs.at);
  if (!patch) return null;
  const branch = `countersign/${task.id}`;
  return (
    <div className="panel divide-y *:p-4">
      <Section title={`Built by the runner in round ${outputs.round}`}>
        <Outputs taskId={task.id} report={outputs} />
      </Section>
      <Section title={task.commit ? "The commit" : "The branch"}>
        <p>
          {task.commit ? (
            `The work has landed on ${task.base?.branch}.`
          ) : (
            <>
              The work is on <code className="code">{branch}</code>. Check it out detached, so that a later round can
              still move the branch.
            </>
          )}{" "}
          In the checkout of {task.repository.name}:
        </p>
        <pre className="output py-2 select-all">git switch --detach {task.commit ?? branch}</pre>
      </Section>
      <Section title="The patch">
        <p>
          For <code className="code">git apply</code> in any other checkout. It names binary files without holding them,
          and known secrets are redacted.
        </p>
        <a href={`/api/v1${evidencePath(task.id, patch)}`} download={`${task.id}.patch`} className={buttonClass()}>
          <Download /> {task.id}.patch <span className="font-normal text-muted">{fileSize(patch.size)}</span>
        </a>
      </Section>
    </div>
  );
}
