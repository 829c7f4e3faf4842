import Anser from "anser";
import { Wrench } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Fold } from "@/app/_ui/fold";
import { Output } from "@/app/_ui/output";
import type { Block } from "./blocks";

interface Props {
  block: Block;
  /** The first block of its source, which is then named. */
  opens: boolean;
  scripted: boolean;
  latest: boolean;
}

export const BlockRow = memo(function BlockRow({ block, opens, scripted, latest }: Props): ReactNode {
  return (
    <div className={`grid gap-x-4 sm:grid-cols-[7.5rem_minmax(0,1fr)] ${opens ? "not-first:pt-2" : ""}`}>
      <p className="text-xs/5 text-muted">
        {opens && <span className="font-semibold text-ink capitalize">{block.source}</span>}
        {opens && scripted && " (scripted)"}
      </p>
      <div className="min-w-0">
        <Content block={block} latest={latest} />
      </div>
    </div>
  );
});

function Content({ block: { kind, text }, latest }: Pick<Props, "block" | "latest">): ReactNode {
  switch (kind) {
    case "prompt":
      return (
        <Fold summary={<span className="text-muted">What it was told</span>}>
          <Output text={text} />
        </Fold>
      );
    case "tool":
      return (
        <p className="flex gap-2 font-mono text-xs/5 whitespace-pre-wrap text-muted wrap-anywhere">
          <Wrench className="mx-px mt-0.75 size-3.5" /> {text}
        </p>
      );
    case "output":
      // Output folds away once something follows it, so that it does not bury what the agents said.
      return (
        <Fold summary={<span className="text-muted">Output</span>} open={latest}>
          <pre className="output max-h-none py-2">{coloured(text.trim())}</pre>
        </Fold>
      );
    default:
      return (
        <p className={`whitespace-pre-wrap wrap-anywhere ${kind === "thought" ? "text-muted italic" : ""}`}>
          {text.trim()}
        </p>
      );
  }
}

const COLOURS: Record<string, string> = {
  red: "text-bad",
  green: "text-good",
  yellow: "text-warn",
  blue: "text-accent",
  cyan: "text-accent",
};

/** A terminal's colours become ours, which are legible in both themes. */
function coloured(text: string): ReactNode {
  return [...Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).entries()].map(
    ([at, { content, fg }]) => (
      <span key={at} className={COLOURS[fg?.split("-").at(-1) ?? ""]}>
        {content}
      </span>
    ),
  );
}
