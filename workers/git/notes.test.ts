import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { sha256 } from "@/lib/domain/hash";
import { addNote, NOTES_REF, readNotes } from "./notes";
import { inCheckout } from "./places";
import { repository } from "./testing/repository";

const commitId = (index) => sha256(`${index}`).slice(0, 40);

test("notes that are written at once are all kept, and a second note replaces the first", async () => {
  const place = inCheckout((await repository()).source);
  expect(await readNotes(place)).toEqual(new Map());
  const notes = new Map([0, 1, 2, 3, 4].map((index) => [commitId(index), `# é ${index}\n`]));
  await addNote(place, commitId(0), "Replaced.\n");
  await Promise.all([...notes].map(([commit, text]) => addNote(place, commit, text)));
  expect(await readNotes(place)).toEqual(notes);
});

test("notes are read when git has spread them over folders", async () => {
  const { source, git } = await repository();
  const files = Array.from({ length: 300 }, (_, index) => `M 644 inline ${commitId(index)}\ndata 2\nx\n`);
  const input = `commit ${NOTES_REF}\ncommitter Owner <owner@example.com> 0 +0000\ndata 0\n${files.join("")}`;
  execFileSync("git", ["fast-import", "--quiet"], { cwd: source, input });
  await addNote(inCheckout(source), commitId(300), "last\n");
  expect(git("ls-tree", NOTES_REF)).toContain(" tree ");
  const notes = await readNotes(inCheckout(source));
  expect([notes.size, notes.get(commitId(7)), notes.get(commitId(300))]).toEqual([301, "x\n", "last\n"]);
});
