import { type FileDiffMetadata, type FileDiff as Instance, VirtualizedFileDiff } from "@pierre/diffs";
import { FileDiff, type FileDiffOptions, useStableCallback, useVirtualizer, Virtualizer } from "@pierre/diffs/react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Place } from "../address";
import { giveKeyboardAccess } from "./keyboard-access";
import { type Pin, Pins, type Spot } from "./pins";

/** A longer diff scrolls in a box of its own, which draws only the lines in view. */
const MOST_LINES = 600;
/** Highlighting takes the whole file at once, and the page waits for it. */
const MOST_HIGHLIGHTED = 3000;

/** The library's own themes are too pale on the green of an added line. */
const THEMES = { light: "github-light-high-contrast", dark: "github-dark-high-contrast" };
const SIDES = { before: "deletions", after: "additions" } as const;

interface Props {
  diff: FileDiffMetadata;
  split?: boolean;
  pins?: Pin[];
  /** The line to show. */
  place?: Place;
  onComment?(spot: Spot): void;
}

export function Lines(props: Props): ReactNode {
  if (props.diff.unifiedLineCount <= MOST_LINES) return <Diff {...props} />;
  return (
    <div data-diff-box>
      <Virtualizer className="max-h-[80dvh] overflow-auto -outline-offset-2">
        <Diff {...props} />
      </Virtualizer>
    </div>
  );
}

function Diff({ diff, split, pins = [], place, onComment }: Props): ReactNode {
  const box = useVirtualizer();
  const [drawn, setDrawn] = useState<{ node: HTMLElement; instance: Instance }>();
  const comments = onComment !== undefined;
  const comment = useStableCallback((spot: Spot) => onComment?.(spot));
  const options = useMemo(
    (): FileDiffOptions<undefined, undefined> => ({
      diffStyle: split ? "split" : "unified",
      diffIndicators: "classic",
      theme: THEMES,
      overflow: "wrap",
      hunkSeparators: diff.isPartial ? "metadata" : "line-info-basic",
      expansionLineCount: 40,
      disableFileHeader: true,
      // The number of a selected line is otherwise too faint in the dark.
      unsafeCSS: "[data-selected-line] [data-line-number-content] { color: var(--color-ink) }",
      tokenizeMaxLength: MOST_HIGHLIGHTED,
      lineHoverHighlight: comments ? "number" : "disabled",
      onLineNumberClick: comments
        ? ({ annotationSide, lineNumber }) =>
            comment({ side: annotationSide === "deletions" ? "before" : "after", line: lineNumber })
        : undefined,
      onPostRender: (node, instance) => {
        giveKeyboardAccess(node);
        setDrawn((old) => (old?.instance === instance ? old : { node, instance }));
      },
    }),
    [split, diff, comments, comment],
  );

  // As text, so that typing in a draft does not draw the diff again.
  const spots = [...new Set(pins.map(({ side, line }) => `${SIDES[side]} ${line}`))].join();
  const annotations = useMemo(
    () =>
      (spots.match(/[^,]+/g) ?? []).map((spot) => ({
        side: spot.startsWith(SIDES.before) ? SIDES.before : SIDES.after,
        lineNumber: Number(spot.split(" ")[1]),
      })),
    [spots],
  );
  useEffect(() => {
    for (const { lineNumber, side } of annotations) drawn?.instance.revealLine(lineNumber, side);
  }, [drawn, annotations]);

  const side = diff.type === "deleted" ? SIDES.before : SIDES.after;
  const selected = useMemo(() => (place?.line ? { start: place.line, end: place.line, side } : null), [place, side]);
  useEffect(() => {
    if (!drawn || !selected) return;
    const { node, instance } = drawn;
    instance.revealLine(selected.start, selected.side);
    // The line is drawn some frames after it is revealed, and in a box only once the box has come near it.
    const approach = (framesLeft: number): void => {
      const line = node.shadowRoot?.querySelector(`[data-line="${selected.start}"][data-selected-line]`);
      line?.scrollIntoView({ block: "center" });
      if (line || framesLeft === 0) return;
      const position =
        instance instanceof VirtualizedFileDiff && instance.getLinePosition(selected.start, selected.side);
      if (position) box?.scrollTo({ top: position.top });
      frame = requestAnimationFrame(() => approach(framesLeft - 1));
    };
    let frame = requestAnimationFrame(() => approach(60));
    return () => cancelAnimationFrame(frame);
  }, [drawn, selected, box]);

  return (
    <FileDiff
      fileDiff={diff}
      options={options}
      selectedLines={selected}
      lineAnnotations={annotations}
      renderAnnotation={(at) => (
        <Pins pins={pins.filter((pin) => SIDES[pin.side] === at.side && pin.line === at.lineNumber)} />
      )}
    />
  );
}
