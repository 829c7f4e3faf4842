import { readRecords, type SignedRecord } from "@/lib/attest/envelope";
import { judgeCommit, type Trust } from "@/lib/attest/judge";
import type { Statement } from "@/lib/attest/statement";
import { Fault } from "@/lib/domain/reasons";
import { type Clone, UNSHALLOW } from "./clone";
import { type Commit, cleanMerges, diffShas, listCommits } from "./history";

export type Finding = { commit: string; title: string } & (
  | { status: "verified" | "merge"; statement: Statement }
  | { status: "merge" | "unrecorded" }
  | { status: "failed"; flaw: string }
);

export interface Report {
  /** Oldest first. */
  findings: Finding[];
  hasNotes: boolean;
  isShallow: boolean;
}

/** With `require`, a commit that has no record fails. */
export async function verifyRange(clone: Clone, range: string, trust: Trust & { require?: boolean }): Promise<Report> {
  const revisions = await clone.resolve(range);
  const [commits, notes] = await Promise.all([listCommits(clone.place, revisions), clone.notes()]);
  const cut = commits.find(({ id }) => clone.shallow.has(id));
  if (cut) throw new Fault("input.shallow", `This shallow clone ends at ${cut.id}, inside the range; ${UNSHALLOW}.`);

  const claimants = [...(await earlierClaimants(clone, revisions, commits)), ...commits.filter(namesTask)];
  const [diffs, merges] = await Promise.all([diffShas(clone.place, claimants), cleanMerges(clone.place, commits)]);
  const changeOf = ({ id, claims }: Commit): string => `${claims.taskIds} ${diffs.get(id)}`;
  const plain = claimants.filter(({ parents }) => parents.length < 2).toReversed();
  const firsts = new Map(plain.map((commit) => [changeOf(commit), commit.id]));
  const originals = new Map(plain.map(({ id, claims }) => [`${claims.taskIds}`, id]));
  const { onCommit, ofTask } = indexRecords(notes);

  const examine = async (commit: Commit): Promise<Finding> => {
    const { id, title, claims } = commit;
    const found = { commit: id, title };
    const failed = (flaw: string): Finding => ({ ...found, status: "failed", flaw });
    const stray = onCommit.get(id)?.find((taskId) => !claims.taskIds.includes(taskId));
    if (stray) return failed(`its note is the record of ${stray}, which its message does not name`);
    const unclean = commit.parents.length > 1 && !merges.has(id) && "it is not a clean merge of two parents";
    if (!namesTask(commit)) {
      if (merges.has(id)) return { ...found, status: "merge" };
      const flaw = `${unclean || "it has no Task line"}, and every change needs a record`;
      return trust.require ? failed(flaw) : { ...found, status: "unrecorded" };
    }
    // Its diff is against one parent, and would not show what it drops of the other.
    if (unclean) return failed(unclean);
    // A forge may copy the trailers of the commit that it merges.
    const described = (merges.has(id) && originals.get(`${claims.taskIds}`)) || id;
    const records = ofTask.get(claims.taskIds[0] ?? "") ?? [];
    const judged = await judgeCommit({ ...commit, diffSha: diffs.get(described) ?? "" }, records, trust);
    if ("flaw" in judged) return failed(judged.flaw);
    if (merges.has(id)) return { ...found, status: "merge", ...judged };
    const first = firsts.get(changeOf(commit));
    if (first !== id) return failed(`it replays ${claims.taskIds}, which this history already has as ${first}`);
    return { ...found, status: "verified", ...judged };
  };
  return {
    findings: await Promise.all(commits.map(examine)),
    hasNotes: notes.size > 0,
    isShallow: clone.shallow.size > 0,
  };
}

function namesTask({ claims }: Commit): boolean {
  return claims.taskIds.length > 0;
}

/** One acceptance covers one commit, so a change that was reverted cannot come back on its old record. */
async function earlierClaimants({ place }: Clone, revisions: string[], commits: Commit[]): Promise<Commit[]> {
  const named = new Set(commits.flatMap(({ claims }) => claims.taskIds));
  if (named.size === 0 || !revisions.some((id) => id.startsWith("^"))) return [];
  // What the range leaves out counts too: it is what a branch will be merged into.
  const tips = revisions.map((id) => id.replace("^", ""));
  const inRange = new Set(commits.map(({ id }) => id));
  const history = await listCommits(place, tips, ["--fixed-strings", "--grep=TASK-"]);
  return history.filter(({ id, claims }) => !inRange.has(id) && claims.taskIds.some((taskId) => named.has(taskId)));
}

/** A rebase or a squash leaves the note on the old commit, so records are found by their task. */
function indexRecords(notes: Map<string, string>): {
  onCommit: Map<string, string[]>;
  ofTask: Map<string, SignedRecord[]>;
} {
  const [onCommit, ofTask] = [new Map<string, string[]>(), new Map<string, SignedRecord[]>()];
  for (const [commit, text] of notes) {
    for (const record of readRecords(text)) {
      const { taskId } = record.statement.predicate;
      onCommit.set(commit, [...(onCommit.get(commit) ?? []), taskId]);
      ofTask.set(taskId, [...(ofTask.get(taskId) ?? []), record]);
    }
  }
  return { onCommit, ofTask };
}
