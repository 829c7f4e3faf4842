"use client";

import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import { useDraft } from "@/app/_client/use-draft";
import { TextArea } from "./field";

type Props = ComponentProps<typeof TextArea> & { draft: string; initial?: string };

/** A text area that keeps what is typed under the key `draft`. */
export function DraftArea({ draft, initial = "", ...props }: Props): ReactNode {
  const [text, write] = useDraft(draft);
  return (
    <TextArea
      {...props}
      value={text ?? initial}
      onChange={({ target }) => write(target.value)}
      onKeyDown={submitOnModEnter}
    />
  );
}

/** Ctrl+Enter or ⌘+Enter presses the form's button. */
export function submitOnModEnter({ key, ctrlKey, metaKey, currentTarget }: KeyboardEvent<HTMLTextAreaElement>): void {
  if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.querySelector<HTMLElement>("[type=submit]")?.click();
}
