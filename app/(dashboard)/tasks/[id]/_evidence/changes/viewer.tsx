"use client";

import { parsePatchFiles } from "@pierre/diffs";
import { Columns2, Download, Rows2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Button, buttonClass } from "@/app/_ui/button";
import type { ChangedFile } from "@/lib/domain/evidence/reports";
import { FileChange, LineCounts } from "./file-change";

/** What most needs a reader comes first. */
const ORDER: ChangedFile["kind"][] = ["protected", "product", "test", "planning"];

/** Later files are listed, and drawn when they are opened. */
const MOST_OPEN = 25;

export function Viewer({
  text,
  files,
  download,
}: {
  text: string;
  files: ChangedFile[];
  download?: string;
}): ReactNode {
  const [split, setSplit] = useState(false);
  const diffs = useMemo(() => parsePatchFiles(text).flatMap((patch) => patch.files), [text]);
  const kinds = new Map(files.map(({ path, kind }) => [path, kind]));
  const changes = diffs
    .map((diff, key) => ({ key, diff, kind: kinds.get(diff.name) ?? "product" }))
    .sort((one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind));
  const work = changes.filter(({ kind }) => kind !== "planning").map(({ diff }) => diff);
  return (
    <div className="space-y-3">
      {download && (
        <div className="flex items-center gap-1">
          <p className="flex flex-1 items-baseline gap-2">
            {work.length === 1 ? "1 file" : `${work.length.toLocaleString("en")} files`} <LineCounts diffs={work} />
          </p>
          <Button look="quiet" className="max-lg:hidden" onClick={() => setSplit(!split)}>
            {split ? <Rows2 /> : <Columns2 />} {split ? "Unified" : "Side by side"}
          </Button>
          <a href={download} download="diff.patch" className={buttonClass("quiet")}>
            <Download /> Patch
          </a>
        </div>
      )}
      {changes.map(({ key, diff, kind }, at) => (
        <FileChange
          key={key}
          diff={diff}
          kind={kind}
          split={split}
          startsOpen={kind !== "planning" && at < MOST_OPEN}
        />
      ))}
    </div>
  );
}
