import { bindingOf, currentDiffSha } from "@/lib/domain/approvals/binding";
import { openGate } from "@/lib/domain/approvals/gates";
import { phaseOf } from "@/lib/domain/task/phase";
import { isDecisive } from "@/lib/queries/history";
import type { TaskRecord } from "@/lib/queries/task-record";

/** What one rendering of the page shows, as far as telling it from another goes. */
export interface Moment {
  /** Changes when the task moves or its card's hashes do, and not when evidence merely arrives. */
  stamp: string;
  attempt: number;
  /** A person is asked something, so the content must not be swapped under them. */
  asks: boolean;
  words: string;
  diffSha: string | null;
  /** The last thing that a person decided, answered or did. */
  lastDeed: { version: number; sentence: string } | null;
}

export function momentOf({ task, history }: TaskRecord): Moment {
  const gate = openGate(task);
  const deed = history.findLast(isDecisive);
  return {
    stamp: JSON.stringify([task.attempt, gate && bindingOf(task, gate)]),
    attempt: task.attempt,
    asks: ["person", "stopped"].includes(phaseOf(task).turn),
    words: phaseOf(task).words,
    diffSha: currentDiffSha(task),
    lastDeed: deed ? { version: deed.version, sentence: `${deed.who} ${deed.did}.` } : null,
  };
}
