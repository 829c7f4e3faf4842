import { Fault } from "@/lib/domain/reasons";
import { exclusively } from "./exclusive";
import { fields, git, gitBytes, type Place } from "./run";

export const NOTES_REF = "refs/notes/countersign";

/** A note is never worth holding a landing up for long. */
const WRITING_SECONDS = 20;

/** Replaces the commit's note. The commit need not be in the repository. */
export async function addNote(place: Place, commit: string, text: string, ref = NOTES_REF): Promise<void> {
  const args = ["notes", `--ref=${ref}`, "add", "--force", "--file=-", commit];
  // Git moves the ref without checking where it was, so of two notes written at once one would be lost.
  await exclusively(`${place.cwd} ${ref}`, () => git(place, args, { input: text, seconds: WRITING_SECONDS }));
}

/** Each note by the commit that it is on, in three calls however many there are. `ref` may be a commit's ID. */
export async function readNotes(place: Place, ref = NOTES_REF): Promise<Map<string, string>> {
  const tip = await git(place, ["rev-parse", "--revs-only", ref]);
  if (!tip) return new Map();
  const rows = fields(await gitBytes(place, ["ls-tree", "-r", "-z", "--full-tree", tip]));
  // A long list of notes is spread over folders named after their first digits.
  const asked = rows.flatMap((row) => {
    const [, blob, path] = /^\d+ blob (\w+)\t([0-9a-f/]+)$/.exec(row) ?? [];
    return path ? `${blob} ${path.replaceAll("/", "")}\n` : [];
  });
  const format = "--batch=%(objectsize) %(rest)";
  return splitBatch(await gitBytes(place, ["cat-file", format, "--buffer"], { input: asked.join("") }));
}

function splitBatch(output: Buffer): Map<string, string> {
  const notes = new Map<string, string>();
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf("\n", at) + 1;
    const [size, commit = ""] = output.toString("utf8", at, start - 1).split(" ");
    if (commit === "missing") {
      throw new Fault(
        "setup.partial_clone",
        "This partial clone lacks the text of the notes; use a clone made without --filter.",
      );
    }
    notes.set(commit, output.toString("utf8", start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return notes;
}
