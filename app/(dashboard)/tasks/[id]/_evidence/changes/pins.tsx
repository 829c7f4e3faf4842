import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Statement } from "@/app/_ui/prose";
import { type Finding, isBlocking } from "@/lib/domain/review/verdict";
import type { LineComment } from "@/lib/domain/task/notes";
import { type FileChange, identityOf } from "./compare";
import { DraftBox } from "./draft-box";
import type { Review, Round } from "./review";
import { draftKey } from "./use-line-drafts";

export interface Spot {
  side: LineComment["side"];
  line: number;
}

/** A finding, a comment or a draft. */
export interface Pin extends Spot {
  key: string;
  /** Its line is of a version that is not shown. */
  astray?: boolean;
  content: ReactNode;
}

export function pinsOf(file: FileChange, { from, to, drafts, openDiffSha }: Review): Pin[] {
  const sent = saidOf(file, to).map((pin) => ({ ...pin, astray: from && pin.side === "before" }));
  // The lines of the earlier round are those on the left.
  const earlier = (from ? saidOf(file, from) : [])
    .filter(({ side }) => side === "after")
    .map((pin): Pin => ({ ...pin, side: "before" }));
  const unsent = (openDiffSha ? drafts.all : [])
    .filter(({ path }) => path === file.path)
    .map((draft) => ({
      ...draft,
      key: draftKey(draft),
      astray: draft.version !== identityOf(file[draft.side]),
      content: <DraftBox draft={draft} />,
    }));
  return [...earlier, ...sent, ...unsent];
}

/** `loose` ones stand above the file, and name their line. */
export function Pins({ pins, loose }: { pins: Pin[]; loose?: boolean }): ReactNode {
  if (pins.length === 0) return null;
  return (
    <div className="space-y-2 p-2 font-sans text-sm whitespace-normal text-ink">
      {pins.map(({ key, line, astray, content }) => (
        <div key={key} className="panel max-w-2xl space-y-1 p-2.5 wrap-anywhere">
          {loose && line > 0 && (
            <p className="text-xs text-muted">
              About line {line}
              {astray && " of another version of this file"}
            </p>
          )}
          {content}
        </div>
      ))}
    </div>
  );
}

function saidOf(file: FileChange, { ref, findings, comments }: Round): Pin[] {
  const found = findings
    .filter(({ path }) => path === file.path)
    .map((finding): Pin => {
      const side = file.after ? "after" : "before";
      return { key: finding.id, side, line: finding.line ?? 0, content: <Found finding={finding} /> };
    });
  const written = comments
    .filter(({ path }) => path === file.path)
    .map(({ side, line, by, text }, at) => ({
      key: `${ref.round} ${at}`,
      side,
      line,
      content: (
        <>
          <p className="text-xs text-muted">
            <span className="font-semibold text-ink">{by}</span> sent this to the coder after round {ref.round}
          </p>
          <Statement text={text} />
        </>
      ),
    }));
  return [...found, ...written];
}

function Found({ finding }: { finding: Finding }): ReactNode {
  const { id, severity, title, detail } = finding;
  return (
    <>
      <p className="font-medium">
        <Badge tone={isBlocking(finding) ? "bad" : severity === "P2" ? "warn" : "neutral"}>{severity}</Badge>{" "}
        <Statement text={title} />
      </p>
      <p className="text-muted">
        <Statement text={detail} />
      </p>
      <a href="#verdict" className="link text-xs">
        Finding {id} of the blind review
      </a>
    </>
  );
}
