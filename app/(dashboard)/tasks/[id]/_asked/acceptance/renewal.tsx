import type { ReactNode } from "react";
import { Hash } from "@/app/_ui/hash";
import { Names, Section } from "@/app/_ui/prose";
import { lapsedAcceptance } from "@/lib/domain/approvals/renewal";
import type { Task } from "@/lib/domain/task/task";
import { count } from "@/lib/domain/text";
import { changesOfRound } from "@/lib/queries/rounds";
import { compareRounds } from "../../_evidence/changes/compare";

/** For a task that was accepted before its diff changed. */
export async function Renewal({ task }: { task: Task }): Promise<ReactNode> {
  const lapsed = lapsedAcceptance(task);
  if (!lapsed) return null;
  const [before, after] = await Promise.all([changesOfRound(task, lapsed.round), changesOfRound(task)]);
  if (!before || !after) return null;
  const paths = compareRounds(before, after).map(({ path }) => path);
  const moved = before.baseCommit !== after.baseCommit;
  return (
    <div className="p-4">
      <Section title={`Since ${lapsed.by.name} accepted round ${lapsed.round}`}>
        <p>
          The diff is no longer <Hash value={lapsed.diffSha} label="earlier diff SHA" />
          {moved && `, since ${task.base?.branch} moved`}, so it was proved and reviewed again. Of its{" "}
          {count(after.files.length, "file")}, {paths.length} would now land with other contents.
        </p>
        <Names items={paths} />
      </Section>
    </div>
  );
}
