import { FolderTree, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "@/app/_ui/button";
import { revealName } from "@/app/_ui/invisible";
import { Notice } from "@/app/_ui/notice";
import { count } from "@/lib/domain/text";
import type { Place } from "../address";
import { Pager } from "../pager";
import type { FileChange } from "./compare";
import { FileSection } from "./file-section";
import { LineCounts } from "./labels";
import { useReview } from "./review";
import { Tree } from "./tree";
import { treeRows } from "./tree-rows";

/** The tree lists every file. This many are laid out beside it. */
const PAGE = 25;

export function Viewer({ files, linked }: { files: FileChange[]; linked?: Place }): ReactNode {
  const { viewed, from } = useReview();
  const unfiltered = { linked, place: linked, words: "", onlyFlagged: false, showsTree: false };
  const [view, setView] = useState(unfiltered);
  if (view.linked !== linked) setView(unfiltered);
  const { place, words, onlyFlagged, showsTree } = view;

  const [rows, shown] = useMemo(() => {
    const wanted = words.trim().toLowerCase();
    const tree = treeRows(
      files.filter(({ path, flag }) => (flag || !onlyFlagged) && path.toLowerCase().includes(wanted)),
    );
    return [tree, tree.flatMap(({ file }) => file ?? [])];
  }, [files, words, onlyFlagged]);
  const at = shown.findIndex(({ path }) => path === place?.path);
  const start = Math.floor(Math.max(at, 0) / PAGE) * PAGE;
  const go = (path = ""): void => setView({ ...view, place: { path }, showsTree: false });

  if (files.length === 0) return <p className="panel p-8 text-center text-muted">No file differs between these two.</p>;
  const work = files.filter(({ kind }) => kind !== "planning");
  const flagged = files.filter(({ flag }) => flag).length;
  return (
    <div className="grid items-start gap-3 lg:grid-cols-[17rem_minmax(0,1fr)]">
      <nav aria-label="Changed files" className="panel min-w-0 space-y-2 p-2 lg:sticky lg:top-3">
        <div className="flex items-center gap-2 pl-1">
          <p className="flex flex-1 flex-wrap items-baseline gap-x-2">
            <span className="font-medium">{count(work.length, "file")}</span>
            {!from && <LineCounts files={work} />}
            <span className="text-xs text-muted">{work.filter(viewed.has).length.toLocaleString("en")} viewed</span>
          </p>
          <Button
            className="lg:hidden"
            aria-expanded={showsTree}
            onClick={() => setView({ ...view, showsTree: !showsTree })}
          >
            <FolderTree /> Files
          </Button>
        </div>
        {flagged > 0 && (
          <label className="flex gap-2 rounded-md border border-warn/30 bg-warn/7 px-2 py-1.5 text-xs/5 font-medium text-warn">
            <input
              type="checkbox"
              checked={onlyFlagged}
              onChange={() => setView({ ...view, place: undefined, onlyFlagged: !onlyFlagged })}
            />
            <span className="flex-1">Old tests, protected ({flagged})</span>
            <TriangleAlert className="mt-0.5" />
          </label>
        )}
        <div className={`space-y-2 ${showsTree ? "" : "max-lg:hidden"}`}>
          <input
            type="search"
            aria-label="Filter files"
            placeholder="Filter files"
            className="control"
            value={words}
            onChange={({ target }) => setView({ ...view, place: undefined, words: target.value })}
          />
          <Tree rows={rows} current={place?.path} onPick={go} />
        </div>
      </nav>
      <div className="min-w-0 space-y-3">
        {place && at < 0 && <Notice tone="accent" title={`${revealName(place.path)} is not part of this change.`} />}
        {shown.length === 0 && <p className="panel p-8 text-center text-muted">No file matches the filter.</p>}
        {shown.slice(start, start + PAGE).map((file) => (
          <FileSection key={file.path} file={file} place={place?.path === file.path ? place : undefined} />
        ))}
        <Pager noun="files" start={start} size={PAGE} total={shown.length} onMove={(to) => go(shown[to]?.path)} />
      </div>
    </div>
  );
}
