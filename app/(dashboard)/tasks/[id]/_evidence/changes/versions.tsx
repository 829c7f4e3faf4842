import type { ReactNode } from "react";
import { Hash } from "@/app/_ui/hash";
import type { FileVersion } from "@/lib/domain/evidence/reports";
import { filePath } from "../address";
import { fileSize } from "../amounts";
import { Picture } from "../picture";
import type { FileChange } from "./compare";
import { useReview } from "./review";

const WORDS: Record<string, string> = {
  text: "Text, shown below.",
  binary: "A binary file, which is not shown.",
  "too-large": "Over 5 MiB, which is too large to show. It is on the task's branch.",
  submodule: "A submodule, at this commit. Its files are not shown.",
};

/** Before and after, for what has no lines. */
export function Versions({ file: { before, after } }: { file: FileChange }): ReactNode {
  return (
    <div className={`grid gap-3 p-3 ${before && after ? "sm:grid-cols-2" : ""}`}>
      {before && <Version name="Before" version={before} />}
      {after && <Version name="After" version={after} />}
    </div>
  );
}

function Version({ name, version: { content, size, oid, sha } }: { name: string; version: FileVersion }): ReactNode {
  const { taskId } = useReview();
  return (
    <figure className="min-w-0 space-y-2">
      <figcaption className="flex items-baseline gap-2 text-xs text-muted">
        <span className="font-semibold text-ink">{name}</span> {content !== "submodule" && fileSize(size)}
        <Hash value={oid} label="git object" />
      </figcaption>
      {sha && content !== "text" ? (
        <Picture path={filePath(taskId, sha)} name={name} />
      ) : (
        <p className="text-muted">{WORDS[content]}</p>
      )}
    </figure>
  );
}
