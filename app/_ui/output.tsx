import Anser from "anser";
import type { ReactNode } from "react";

/** What a program printed. */
export function Output({ text }: { text: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and Safari would give the keyboard no way to.
    <pre tabIndex={0} className="output">
      {Anser.ansiToText(text).trimEnd()}
    </pre>
  );
}
