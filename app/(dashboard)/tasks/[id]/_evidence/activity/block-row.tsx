import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Fold } from "@/app/_ui/fold";
import type { Block } from "./blocks";
import { Coloured } from "./coloured";

interface Props {
  block: Block;
  /** The first block of its source, which is then named. */
  opens: boolean;
  scripted: boolean;
  /** Prompts and output are otherwise folded, so that they do not bury what the agents said. */
  unfolded: boolean;
  sought: string;
}

export function BlockRow({ opens, scripted, ...props }: Props): ReactNode {
  return (
    <div className={`grid gap-x-4 sm:grid-cols-[7.5rem_minmax(0,1fr)] ${opens ? "not-first:pt-2" : ""}`}>
      <p className="text-xs/5 text-muted">
        {opens && <span className="font-semibold text-ink capitalize">{props.block.source}</span>}
        {opens && scripted && " (scripted)"}
      </p>
      <div className="min-w-0 whitespace-pre-wrap wrap-anywhere">
        <Content {...props} />
      </div>
    </div>
  );
}

function Content({ block: { kind, pieces }, unfolded, sought }: Omit<Props, "opens" | "scripted">): ReactNode {
  const text = pieces.map(({ key, text }) => <Coloured key={key} text={text} sought={sought} />);
  switch (kind) {
    case "prompt":
    case "output":
      return (
        <Fold
          summary={<span className="text-muted">{kind === "prompt" ? "What it was told" : "Output"}</span>}
          open={unfolded}
        >
          <pre className="output max-h-none py-2">{text}</pre>
        </Fold>
      );
    case "tool":
      return (
        <p className="flex gap-2 font-mono text-xs/5 text-muted">
          <Wrench className="mx-px mt-0.75 size-3.5" /> <span>{text}</span>
        </p>
      );
    default:
      return <p className={kind === "thought" ? "text-muted italic" : ""}>{text}</p>;
  }
}
