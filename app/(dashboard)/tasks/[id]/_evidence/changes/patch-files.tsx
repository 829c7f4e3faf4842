import { parsePatchFiles } from "@pierre/diffs";
import { type ReactNode, useMemo } from "react";
import { reveal } from "@/app/_ui/invisible";
import { Lines } from "./lines";

export function PatchFiles({ text }: { text: string }): ReactNode {
  const diffs = useMemo(() => parsePatchFiles(reveal(text)).flatMap((patch) => patch.files), [text]);
  return (
    <div className="space-y-3">
      {[...diffs.entries()].map(([at, diff]) => (
        <section key={at} aria-label={diff.name} className="panel overflow-clip">
          <p className="border-b px-3 py-2 font-mono text-xs/5 wrap-anywhere">{diff.name}</p>
          {diff.hunks.length > 0 ? (
            <Lines diff={diff} />
          ) : (
            <p className="px-3 py-2 text-muted">The file is binary or empty, or only its mode changed.</p>
          )}
        </section>
      ))}
    </div>
  );
}
