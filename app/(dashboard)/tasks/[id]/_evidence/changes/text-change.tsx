import type { ReactNode } from "react";
import { apiText } from "@/app/_client/api";
import { Button } from "@/app/_ui/button";
import { countInvisible } from "@/app/_ui/invisible";
import { Notice } from "@/app/_ui/notice";
import type { FileVersion } from "@/lib/domain/evidence/reports";
import { count } from "@/lib/domain/text";
import { filePath, type Place } from "../address";
import { Pending } from "../pending";
import { useLoaded } from "../use-loaded";
import { type FileChange, identityOf } from "./compare";
import { diffOf } from "./diff-of";
import { Lines } from "./lines";
import { type Pin, Pins, pinsOf, type Spot } from "./pins";
import { useReview } from "./review";

export function TextChange({ file, place }: { file: FileChange; place?: Place }): ReactNode {
  const review = useReview();
  const { taskId, from, openDiffSha, split, drafts } = review;
  const { value, error } = useLoaded(`${file.before?.sha} ${file.after?.sha}`, async () => {
    const read = (side: FileVersion | null): Promise<string> | null =>
      side?.content === "text" && side.sha ? apiText(filePath(taskId, side.sha)) : null;
    const [before, after] = await Promise.all([read(file.before), read(file.after)]);
    return { diff: diffOf(file.path, before, after), warnings: warningsOf(file, before, after) };
  });
  if (!value) return <Pending error={error} />;

  const { diff, warnings } = value;
  const lengths = { before: diff.deletionLines.length, after: diff.additionLines.length };
  const exists = ({ side, line }: Spot): boolean => diff.hunks.length > 0 && line >= 1 && line <= lengths[side];
  const isPinned = (pin: Pin): boolean => !pin.astray && exists(pin);
  const pins = pinsOf(file, review);
  const side = file.after ? "after" : "before";
  const comment = (spot: Spot): void => {
    // The coder is told of lines in its work and in the base, and an earlier round is neither.
    if (!openDiffSha || (from && spot.side === "before")) return;
    drafts.start({ ...spot, path: file.path, text: "", version: identityOf(file[spot.side]), diffSha: openDiffSha });
  };
  return (
    <>
      {warnings.map((warning) => (
        <div key={warning} className="m-2">
          <Notice tone="warn">{warning}</Notice>
        </div>
      ))}
      <Pins pins={pins.filter((pin) => !isPinned(pin))} loose />
      {diff.hunks.length === 0 ? (
        <p className="px-4 py-3 text-muted">{lengths[side] === 0 ? "The file is empty." : "No line differs."}</p>
      ) : (
        <Lines
          diff={diff}
          split={split}
          pins={pins.filter(isPinned)}
          place={place?.line && exists({ side, line: place.line }) ? place : undefined}
          onComment={openDiffSha ? comment : undefined}
        />
      )}
      {openDiffSha && lengths[side] > 0 && (
        // The lines' numbers take no focus, so a keyboard comes here.
        <form
          action={(form) => comment({ side, line: Number(form.get("line")) })}
          className="flex items-center gap-2 border-t p-2 not-focus-within:sr-only"
        >
          <label className="flex items-center gap-2">
            Line <input name="line" type="number" min={1} max={lengths[side]} required className="control w-24" />
          </label>
          <Button type="submit">Comment</Button>
        </form>
      )}
    </>
  );
}

/** What the lines alone would not tell. */
function warningsOf(file: FileChange, before: string | null, after: string | null): string[] {
  const added = countInvisible(after ?? "") - countInvisible(before ?? "");
  const endsChanged = before && after && before.includes("\r\n") !== after.includes("\r\n");
  return [
    added > 0 &&
      `This adds ${count(added, "invisible or text-reordering character")}. Each is written out below, as ⟨U+…⟩.`,
    endsChanged && `The line ends change ${after.includes("\r\n") ? "to" : "from"} CRLF.`,
    before === after &&
      file.before?.oid !== file.after?.oid &&
      "The bytes differ where the text cannot show it: in a redacted secret, or outside UTF-8.",
  ].filter((warning) => typeof warning === "string");
}
