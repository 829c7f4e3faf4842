"use client";

import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { TextArea } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { useHeld } from "../_frame/hold";
import { decideOn } from "./card";
import { NamedSubject } from "./named-subject";
import type { Subject } from "./subject";

export function Abort({ subject, hasWork }: { subject: Subject; hasWork: boolean }): ReactNode {
  const { overtaken, spent, perform } = useHeld();
  const work = hasWork
    ? `Code that keeps to the contract stays on the branch countersign/${subject.taskId}, and other edits are kept as evidence.`
    : "No code has been written.";
  return (
    <FormDialog
      trigger={
        <Button look="quiet" className="-mr-3" disabled={spent}>
          Abort…
        </Button>
      }
      title="Abort this task"
      description={`It ends for good, and nothing lands. ${work}`}
      confirm="Abort the task"
      look="danger"
      barred={overtaken}
      onConfirm={(form) =>
        perform(
          () => decideOn(subject, { decision: "approve", comment: String(form.get("comment")) }),
          "You aborted the task.",
        )
      }
    >
      <NamedSubject subject={subject} />
      <TextArea label="Reason (optional)" name="comment" rows={2} />
    </FormDialog>
  );
}
