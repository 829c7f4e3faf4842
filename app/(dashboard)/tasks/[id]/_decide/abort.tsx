"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { goToNextItem } from "@/app/_client/next-item";
import { Button } from "@/app/_ui/button";
import { TextArea } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { useHeld } from "../_frame/hold";
import { decideOn } from "./card";
import { NamedSubject } from "./named-subject";
import type { Subject } from "./subject";

export function Abort({ subject, description }: { subject: Subject; description: string }): ReactNode {
  const { overtaken, spent, perform } = useHeld();
  const router = useRouter();
  const abort = async (form: FormData): Promise<void> => {
    const choice = { decision: "approve", comment: String(form.get("comment")) } as const;
    await perform(() => decideOn(subject, choice), "You aborted the task.");
    await goToNextItem(router, subject.taskId);
  };
  return (
    <FormDialog
      trigger={
        <Button look="quiet" className="-mr-3" disabled={spent}>
          Abort…
        </Button>
      }
      title="Abort this task"
      description={description}
      confirm="Abort the task"
      look="danger"
      barred={overtaken}
      onConfirm={abort}
    >
      <NamedSubject subject={subject} />
      <TextArea label="Reason (optional)" name="comment" rows={2} />
    </FormDialog>
  );
}
