import Anser from "anser";
import { memo, type ReactNode } from "react";

const COLOURS: Record<string, string> = {
  red: "text-bad",
  green: "text-good",
  yellow: "text-warn",
  blue: "text-accent",
  cyan: "text-accent",
  magenta: "text-accent",
};

/** A terminal's colours become ours, which are legible in both themes. What is sought is marked. */
export const Coloured = memo(function Coloured({ text, sought }: { text: string; sought: string }): ReactNode {
  const runs = Anser.ansiToJson(text, { use_classes: true, remove_empty: true });
  return [...runs.entries()].map(([at, { content, fg }]) => (
    <span key={at} className={COLOURS[fg?.split("-").at(-1) ?? ""]}>
      {sought ? marked(content, sought) : content}
    </span>
  ));
});

function marked(text: string, sought: string): ReactNode {
  const parts = text.split(new RegExp(`(${sought.replace(/\W/g, "\\$&")})`, "i"));
  return [...parts.entries()].map(([at, part]) =>
    at % 2 ? (
      <mark key={at} className="rounded-xs bg-warn/25 text-ink">
        {part}
      </mark>
    ) : (
      part
    ),
  );
}
