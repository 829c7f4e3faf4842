import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { revealName } from "@/app/_ui/invisible";
import { GITLINK, SYMLINK } from "@/lib/domain/changes";
import { type FileChange, statusOf } from "./compare";

const MODES: Record<string, string> = { [SYMLINK]: "symlink", [GITLINK]: "submodule", "100755": "executable" };

export function Labels({ file }: { file: FileChange }): ReactNode {
  const { path, kind, flag, before, after } = file;
  const name = revealName(path);
  const cut = name.lastIndexOf("/") + 1;
  const status = statusOf(file);
  const { mode = "", content } = after ?? before ?? {};
  return (
    <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
      <span className="font-mono text-xs/5 wrap-anywhere">
        <span className="text-muted">{name.slice(0, cut)}</span>
        <span className="inline-block">{name.slice(cut)}</span>
      </span>
      {flag && <Badge tone="warn">{flag}</Badge>}
      {name !== path && <Badge tone="warn">invisible character in the name</Badge>}
      {kind === "planning" ? <Badge>planning file</Badge> : status !== "modified" && <Badge>{status}</Badge>}
      {before && before.mode !== mode ? (
        <Badge tone="warn">
          {MODES[before.mode] ?? "plain file"} to {MODES[mode] ?? "plain file"}
        </Badge>
      ) : (
        MODES[mode] && <Badge>{MODES[mode]}</Badge>
      )}
      {(before?.lfs || after?.lfs) && <Badge tone="warn">Git LFS pointer: the content is not shown</Badge>}
      {content === "binary" && <Badge>binary</Badge>}
      {content === "too-large" && <Badge>too large</Badge>}
      {file.lines && content === "text" && <LineCounts files={[file]} />}
    </span>
  );
}

export function LineCounts({ files }: { files: FileChange[] }): ReactNode {
  const sum = (side: "added" | "removed"): string =>
    files.reduce((total, { lines }) => total + (lines?.[side] ?? 0), 0).toLocaleString("en");
  return (
    <span className="font-mono text-xs/5 whitespace-nowrap">
      <span className="text-good">+{sum("added")}</span> <span className="text-bad">−{sum("removed")}</span>
    </span>
  );
}
