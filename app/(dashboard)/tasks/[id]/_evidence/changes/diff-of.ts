import { type FileDiffMetadata, processFile } from "@pierre/diffs";
import { createTwoFilesPatch } from "diff";
import { reveal } from "@/app/_ui/invisible";

/** Matching takes time by the square of the lines that differ. Past this, all is shown as removed and then added. */
const MATCHING_MS = 1500;

/** Holds both texts whole, so that the context can be expanded. A side that is null does not exist. */
export function diffOf(name: string, before: string | null, after: string | null): FileDiffMetadata {
  const [oldFile, newFile] = [fileOf(before), fileOf(after)];
  const patch =
    createTwoFilesPatch("file", "file", oldFile.contents, newFile.contents, "", "", { timeout: MATCHING_MS }) ??
    replacement(oldFile.contents, newFile.contents);
  const diff = processFile(patch, { oldFile, newFile, throwOnError: true });
  if (!diff) throw new Error("The two versions could not be compared; download the patch instead.");
  return { ...diff, name, type: before === null ? "new" : after === null ? "deleted" : "change" };
}

/** A repository's path stays out of the patch, where it would be parsed. */
function fileOf(text: string | null): { name: string; contents: string } {
  return { name: "file", contents: reveal(text ?? "") };
}

function replacement(before: string, after: string): string {
  const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const [removed, added] = [linesOf(before), linesOf(after)];
  const body = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)]
    .map((line) => (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`))
    .join("");
  return `--- file\n+++ file\n@@ -1,${removed.length} +1,${added.length} @@\n${body}`;
}
