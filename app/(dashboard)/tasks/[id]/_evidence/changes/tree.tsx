import { useVirtualizer } from "@tanstack/react-virtual";
import { Check, ChevronRight, FileDiff, FileMinus, FilePlus, MessageSquare, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { revealName } from "@/app/_ui/invisible";
import { type FileChange, statusOf } from "./compare";
import { pinsOf } from "./pins";
import { useReview } from "./review";
import { openRows, type TreeRow } from "./tree-rows";

const ROW_HEIGHT = 28;
const ICONS = { added: FilePlus, modified: FileDiff, deleted: FileMinus };
const COLOURS = { added: "text-good", modified: "text-muted", deleted: "text-bad" };

interface Props {
  rows: TreeRow[];
  current?: string;
  onPick(path: string): void;
}

/** Draws only the rows in view. */
export function Tree({ rows, current, onPick }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [closed, setClosed] = useState<string[]>([]);
  const shown = useMemo(() => openRows(rows, closed), [rows, closed]);
  const list = useVirtualizer({
    count: shown.length,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const toggle = (path: string): void =>
    setClosed(closed.includes(path) ? closed.filter((folder) => folder !== path) : [...closed, path]);
  return (
    <div ref={box} className="max-h-[max(12rem,100dvh-15rem)] overflow-y-auto">
      <ul className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const { path, name, depth, file, flagged } = shown[index] as TreeRow;
          const isOpen = !closed.includes(path);
          return (
            <li key={path} className="absolute inset-x-0" style={{ top: start }}>
              <button
                type="button"
                title={revealName(path)}
                aria-expanded={file ? undefined : isOpen}
                aria-current={path === current}
                onClick={() => (file ? onPick(path) : toggle(path))}
                style={{ height: ROW_HEIGHT, paddingLeft: 4 + Math.min(depth, 8) * 10 }}
                className="flex w-full items-center gap-1.5 rounded pr-1 text-left text-xs -outline-offset-2 hover:bg-sunken aria-[current=true]:bg-accent/10"
              >
                {file ? <Status file={file} /> : <ChevronRight className={`text-muted ${isOpen ? "rotate-90" : ""}`} />}
                <span className={`flex-1 truncate ${file?.flag ? "font-medium text-warn" : file ? "" : "text-muted"}`}>
                  {revealName(name)}
                </span>
                {flagged && (file || !isOpen) && (
                  <TriangleAlert role="img" aria-label={file?.flag ?? "holds a flagged file"} className="text-warn" />
                )}
                {file && <Marks file={file} />}
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function Status({ file }: { file: FileChange }): ReactNode {
  const status = statusOf(file);
  const Icon = ICONS[status];
  return <Icon role="img" aria-label={status} className={COLOURS[status]} />;
}

function Marks({ file }: { file: FileChange }): ReactNode {
  const review = useReview();
  return (
    <>
      {pinsOf(file, review).length > 0 && <MessageSquare role="img" aria-label="has remarks" className="text-accent" />}
      {review.viewed.has(file) && <Check role="img" aria-label="viewed" className="text-good" />}
    </>
  );
}
