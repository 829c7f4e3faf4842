"use client";

import type { FileDiffMetadata } from "@pierre/diffs";
import { FileDiff, Virtualizer } from "@pierre/diffs/react";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Badge } from "@/app/_ui/badge";
import { GITLINK, SYMLINK } from "@/lib/domain/changes";
import type { ChangedFile } from "@/lib/domain/evidence/reports";

/** A longer diff scrolls in a box of its own, which draws only the lines in view. */
const MOST_LINES = 600;

/** The library's own themes are too pale on the green of an added line. */
const THEMES = { light: "github-light-default", dark: "github-dark-default" };

const MODES: Record<string, string> = { [SYMLINK]: "symlink", [GITLINK]: "submodule", "100755": "executable" };

interface Props {
  diff: FileDiffMetadata;
  kind: ChangedFile["kind"];
  split: boolean;
  startsOpen: boolean;
}

export function FileChange({ diff, kind, split, startsOpen }: Props): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const { name, type, mode = "", prevMode } = diff;
  const cut = name.lastIndexOf("/") + 1;
  return (
    <section aria-label={name} className="panel overflow-clip">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="sticky top-0 z-10 flex w-full items-start gap-2 bg-surface px-3 py-2 text-left -outline-offset-2 aria-expanded:border-b"
      >
        <ChevronRight className={`mt-0.5 text-muted transition-transform ${open ? "rotate-90" : ""}`} />
        <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
          <span className="font-mono text-xs/5 wrap-anywhere">
            <span className="text-muted">{name.slice(0, cut)}</span>
            <span className="inline-block">{name.slice(cut)}</span>
          </span>
          {kind === "protected" && <Badge tone="warn">protected</Badge>}
          {kind === "test" && type !== "new" && <Badge tone="warn">old test</Badge>}
          {kind === "planning" ? (
            <Badge>planning file</Badge>
          ) : (
            (type === "new" || type === "deleted") && <Badge>{type}</Badge>
          )}
          {prevMode ? (
            <Badge tone="warn">
              mode {prevMode} to {mode}
            </Badge>
          ) : (
            MODES[mode] && <Badge>{MODES[mode]}</Badge>
          )}
        </span>
        <LineCounts diffs={[diff]} />
      </button>
      {open && <Lines diff={diff} split={split} />}
    </section>
  );
}

export function LineCounts({ diffs }: { diffs: FileDiffMetadata[] }): ReactNode {
  const hunks = diffs.flatMap((diff) => diff.hunks);
  const sum = (side: "additionLines" | "deletionLines"): number => hunks.reduce((total, hunk) => total + hunk[side], 0);
  return (
    <span className="font-mono text-xs/5 whitespace-nowrap">
      <span className="text-good">+{sum("additionLines")}</span>{" "}
      <span className="text-bad">−{sum("deletionLines")}</span>
    </span>
  );
}

function Lines({ diff, split }: Pick<Props, "diff" | "split">): ReactNode {
  const options = useMemo(
    () =>
      ({
        diffStyle: split ? "split" : "unified",
        diffIndicators: "classic",
        theme: THEMES,
        overflow: "wrap",
        hunkSeparators: "metadata",
        disableFileHeader: true,
      }) as const,
    [split],
  );
  if (diff.hunks.length === 0) {
    return (
      <p className="px-4 py-3 text-muted">No lines are shown: the file is binary or empty, or only its mode changed.</p>
    );
  }
  const lines = <FileDiff fileDiff={diff} options={options} />;
  return diff.unifiedLineCount > MOST_LINES ? (
    <Virtualizer className="max-h-[80dvh] overflow-auto">{lines}</Virtualizer>
  ) : (
    lines
  );
}
