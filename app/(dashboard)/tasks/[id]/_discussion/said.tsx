import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import { Attachments } from "@/app/_ui/attachments";
import { Markdown } from "@/app/_ui/markdown";
import { Statements } from "@/app/_ui/prose";
import type { Note } from "@/lib/domain/task/notes";
import { noteDeed } from "@/lib/queries/history";

export function Said({ note, did = noteDeed(note) }: { note: Note; did?: string }): ReactNode {
  const { by, at, text, questions, lines = [], attachments } = note;
  return (
    <li className="space-y-1.5 border-l-2 pl-3">
      <p className="text-xs text-muted">
        <span className="font-semibold text-ink">{by.name}</span> {did} · <Ago at={at} />
      </p>
      {questions && (
        <div className="text-muted">
          <Statements items={questions} />
        </div>
      )}
      {text && <Markdown text={text} />}
      {[...lines.entries()].map(([position, { path, line, side, text }]) => (
        <div key={position}>
          <p className="font-mono text-xs/5 text-muted wrap-anywhere">
            {path}:{line}
            {side === "before" && ", before the change"}
          </p>
          <Markdown text={text} />
        </div>
      ))}
      <Attachments items={attachments} />
    </li>
  );
}

export function Notes({ notes }: { notes: Note[] }): ReactNode {
  return [...notes.entries()].map(([position, note]) => <Said key={position} note={note} />);
}
