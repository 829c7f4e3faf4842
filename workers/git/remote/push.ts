import { Fault } from "@/lib/domain/reasons";
import { addNote, NOTES_REF } from "../notes";
import { inCheckout } from "../places";
import { git, type Outcome, tryGit } from "../run";
import { remoteFault } from "./faults";
import { fetchBranch, fetchRef, isAncestor } from "./fetch";
import { pushContents } from "./lfs";
import { type Remote, reach, withRefsOf } from "./reach";

/** The remote's notes with one of ours on top. Pushing the local notes would take every other task's record along. */
const OUTGOING = `${NOTES_REF}-outgoing`;

const RACES = 5;

/** Makes the remote's branch hold `commit`. Nothing is forced, so nothing is overwritten, and twice is as once. */
export async function pushBranch(remote: Remote, branch: string, commit: string): Promise<void> {
  await pushContents(remote, commit);
  const outcome = await push(remote, commit, `refs/heads/${branch}`);
  if (outcome.exitCode === 0) return;
  if (!wasOvertaken(outcome)) throw remoteFault(remote, outcome);
  if (await isAncestor(remote.source, commit, (await fetchBranch(remote, branch)).commit)) return;
  const message = `${branch} on ${remote.name} holds someone else's commits; rename or delete it there, then retry.`;
  throw new Fault("landing.branch_taken", message);
}

/** Adds the commit's signed record to the remote's notes. */
export function pushRecord(remote: Remote, commit: string, record: string): Promise<void> {
  const place = inCheckout(remote.source);
  const forget = (): Promise<string> => git(place, ["update-ref", "-d", OUTGOING]);
  return withRefsOf(remote, async () => {
    try {
      for (let race = 1; ; race++) {
        if (!(await fetchRef(remote, NOTES_REF, OUTGOING))) await forget();
        if (await holdsRecord(remote, commit, record)) return;
        await addNote(place, commit, record, OUTGOING);
        const outcome = await push(remote, OUTGOING, NOTES_REF);
        if (outcome.exitCode === 0) return;
        if (!wasOvertaken(outcome) || race === RACES) throw remoteFault(remote, outcome);
      }
    } finally {
      await forget();
    }
  });
}

async function holdsRecord({ source, name }: Remote, commit: string, record: string): Promise<boolean> {
  const note = await tryGit(inCheckout(source), ["notes", `--ref=${OUTGOING}`, "show", commit]);
  if (note.exitCode !== 0) return false;
  if (note.stdout.toString().trim() === record.trim()) return true;
  const message = `${name} has another note for this commit in ${NOTES_REF}; remove it there, then retry.`;
  throw new Fault("landing.record_taken", message);
}

function push(remote: Remote, from: string, ref: string): Promise<Outcome> {
  const onlyThis = ["--no-follow-tags", "--no-recurse-submodules"];
  return reach(remote, ["push", "--porcelain", ...onlyThis, remote.name, `${from}:${ref}`]);
}

/** The ref holds what we do not have, since before the push or since a moment into it. */
function wasOvertaken({ stdout }: Outcome): boolean {
  return /^!\t.*\((fetch first|non-fast-forward|failed to update ref|cannot lock ref|incorrect old value|reference already exists)/m.test(
    stdout.toString(),
  );
}
