import Anser from "anser";
import type { ReactNode } from "react";

/** What a program printed. */
export function Output({ text }: { text: string }): ReactNode {
  return <pre className="output">{Anser.ansiToText(text).trimEnd()}</pre>;
}
