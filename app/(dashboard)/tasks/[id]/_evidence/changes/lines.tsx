import { type FileDiffMetadata, type FileDiff as Instance, VirtualizedFileDiff } from "@pierre/diffs";
import { FileDiff, type FileDiffOptions, useStableCallback, Virtualizer } from "@pierre/diffs/react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Place } from "../address";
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

export function Lines({ diff, split, pins = [], place, onComment }: Props): ReactNode {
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
      tokenizeMaxLength: MOST_HIGHLIGHTED,
      lineHoverHighlight: comments ? "number" : "disabled",
      onLineNumberClick: comments
        ? ({ annotationSide, lineNumber }) =>
            comment({ side: annotationSide === "deletions" ? "before" : "after", line: lineNumber })
        : undefined,
      onPostRender: (node, instance) => setDrawn((old) => (old?.instance === instance ? old : { node, instance })),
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
    const frame = requestAnimationFrame(() => {
      if (instance instanceof VirtualizedFileDiff) {
        const top = instance.getLinePosition(selected.start, selected.side)?.top ?? 0;
        node.closest(".overflow-auto")?.scrollTo({ top: top - 100 });
      } else {
        node.shadowRoot?.querySelector("[data-selected-line]")?.scrollIntoView({ block: "center" });
      }
    });
    return () => cancelAnimationFrame(frame);
  }, [drawn, selected]);

  const lines = (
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
  if (diff.unifiedLineCount <= MOST_LINES) return lines;
  return <Virtualizer className="max-h-[80dvh] overflow-auto">{lines}</Virtualizer>;
}
