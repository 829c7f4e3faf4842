import { type ReactNode, useEffect, useRef } from "react";
import { Badge } from "@/app/_ui/badge";
import { useReview } from "./review";
import type { LineDraft } from "./use-line-drafts";
import { useSeen } from "./use-seen";

/** Kept as it is typed. One that is left empty goes away. */
export function DraftBox({ draft }: { draft: LineDraft }): ReactNode {
  const { drafts } = useReview();
  const field = useRef<HTMLTextAreaElement>(null);
  // It cannot take the focus until the diff has made room for it.
  const wantsFocus = useSeen(field) && draft.text === "";
  useEffect(() => {
    if (wantsFocus) field.current?.focus();
  }, [wantsFocus]);
  return (
    <>
      <textarea
        ref={field}
        aria-label={`Comment on line ${draft.line}`}
        placeholder="What should the coder change here?"
        rows={2}
        maxLength={5000}
        className="control field-sizing-content"
        value={draft.text}
        onChange={({ target }) => drafts.write(draft, target.value)}
        onBlur={() => draft.text === "" && drafts.remove([draft])}
      />
      <p className="flex items-center gap-2 text-xs text-muted">
        <Badge tone="accent">Draft</Badge> <span className="flex-1">Sent when you request changes.</span>
        <button type="button" className="link p-1" onClick={() => drafts.remove([draft])}>
          Delete
        </button>
      </p>
    </>
  );
}
