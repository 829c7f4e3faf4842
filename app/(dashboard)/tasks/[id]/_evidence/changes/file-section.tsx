import { ChevronRight } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Checkbox } from "@/app/_ui/field";
import { revealName } from "@/app/_ui/invisible";
import type { Place } from "../address";
import { Pending } from "../pending";
import type { FileChange } from "./compare";
import { Labels } from "./labels";
import { Pins, pinsOf } from "./pins";
import { useReview } from "./review";
import { useSeen } from "./use-seen";
import { Versions } from "./versions";

/** The diff and its highlighter are most of our JavaScript, so they load when one is shown. */
const TextChange = dynamic(() => import("./text-change").then((module) => module.TextChange), {
  ssr: false,
  loading: () => <Pending />,
});

/** `place` is given while the reader has asked for this file. */
export function FileSection({ file, place }: { file: FileChange; place?: Place }): ReactNode {
  const review = useReview();
  const section = useRef<HTMLElement>(null);
  const seen = useSeen(section);
  const [chosen, setChosen] = useState<boolean>();
  const isViewed = review.viewed.has(file);
  const open = chosen ?? (!isViewed && file.kind !== "planning");

  useEffect(() => {
    if (!place) return;
    setChosen(true);
    section.current?.scrollIntoView();
  }, [place]);
  const mark = (): void => {
    review.viewed.set(file, !isViewed);
    setChosen(undefined);
    // Folding a long file from its end would leave the reader far below it.
    if ((section.current?.getBoundingClientRect().top ?? 0) < 0) section.current?.scrollIntoView();
  };

  const sides = [file.before ?? [], file.after ?? []].flat();
  const hasText = sides.some(({ content }) => content === "text");
  return (
    <section
      ref={section}
      aria-label={revealName(file.path)}
      className={`panel scroll-mt-3 overflow-clip ${file.flag ? "border-warn/60" : ""}`}
    >
      <div className={`sticky top-0 z-10 flex items-start bg-surface ${open ? "border-b" : ""}`}>
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setChosen(!open)}
          className="flex min-w-0 flex-1 items-start gap-2 py-2 pl-3 text-left -outline-offset-2"
        >
          <ChevronRight className={`mt-0.5 text-muted motion-safe:transition-transform ${open ? "rotate-90" : ""}`} />
          <Labels file={file} />
        </button>
        <div className="px-3 py-2 text-xs/5 text-muted">
          <Checkbox label="Viewed" checked={isViewed} onChange={mark} />
        </div>
      </div>
      {open && sides.some(({ content }) => content !== "text") && <Versions file={file} />}
      {open && !hasText && <Pins pins={pinsOf(file, review)} loose />}
      {open && hasText && (seen ? <TextChange file={file} place={place} /> : <Pending />)}
    </section>
  );
}
