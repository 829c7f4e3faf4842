import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Composer } from "@/app/_ui/composer";
import { FormDialog } from "@/app/_ui/form-dialog";
import { revealName } from "@/app/_ui/invisible";
import { Section } from "@/app/_ui/prose";
import type { Attachment } from "@/lib/domain/task/notes";
import { count } from "@/lib/domain/text";
import { draftKey, type LineDrafts } from "../_evidence/changes/use-line-drafts";
import { useHeld } from "../_frame/hold";
import type { Choice } from "./card";
import { NamedSubject } from "./named-subject";
import type { Subject } from "./subject";

interface Props {
  subject: Subject;
  title: string;
  description: string;
  commentKey: string;
  lines: LineDrafts;
  onRequest(choice: Choice): Promise<void>;
}

export function RequestChanges({ subject, title, description, commentKey, lines, onRequest }: Props): ReactNode {
  const { overtaken, spent } = useHeld();
  const [comment, setComment] = useState("");
  const [attachments, setAttachments] = useState<Attachment[]>([]);
  const { written } = lines;
  const send = (): Promise<void> =>
    onRequest({
      decision: "request_changes",
      comment,
      attachments: attachments.map(({ id }) => id),
      lineComments:
        written.length > 0 ? written.map(({ path, side, line, text }) => ({ path, side, line, text })) : undefined,
    });
  return (
    <FormDialog
      trigger={
        <Button data-key="r" disabled={spent}>
          Request changes…
          {written.length > 0 && (
            <span aria-hidden className="rounded-full bg-action px-1.5 text-xs/4.5 text-white">
              {written.length}
            </span>
          )}
        </Button>
      }
      title={title}
      description={description}
      confirm="Request changes"
      barred={overtaken}
      onConfirm={send}
    >
      <NamedSubject subject={subject} />
      <Composer
        draftKey={commentKey}
        label={written.length > 0 ? "Anything else? (optional)" : "What should change?"}
        rows={4}
        required={written.length === 0}
        value={comment}
        onChange={setComment}
        attachments={attachments}
        onAttachments={setAttachments}
      />
      {written.length > 0 && (
        <Section title={`Sent with it: ${count(written.length, "line comment")}`}>
          <ul className="max-h-56 divide-y overflow-y-auto rounded-md border">
            {written.map((draft) => {
              const place = `${revealName(draft.path)}:${draft.line}`;
              return (
                <li key={draftKey(draft)} className="flex items-start gap-2 py-2 pl-3">
                  <div className="min-w-0 flex-1 wrap-anywhere">
                    <p className="font-mono text-xs/5 text-muted">
                      {place}
                      {draft.side === "before" && " (before the change)"}
                    </p>
                    <p className="whitespace-pre-line">{draft.text}</p>
                    {draft.diffSha !== subject.diffSha && (
                      <p className="text-xs text-warn">Written on an earlier diff, so the line may have moved.</p>
                    )}
                  </div>
                  <Button
                    look="quiet"
                    aria-label={`Delete the comment on ${place}`}
                    onClick={() => lines.remove([draft])}
                  >
                    <X />
                  </Button>
                </li>
              );
            })}
          </ul>
        </Section>
      )}
    </FormDialog>
  );
}
