"use client";

import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useComposition } from "@/app/_client/use-composition";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Composer } from "@/app/_ui/composer";
import { ErrorNotice } from "@/app/_ui/notice";
import { useHeld } from "../_frame/hold";

export function AnswerForm({ taskId }: { taskId: string }): ReactNode {
  const { spent, perform } = useHeld();
  const { props, text, attachmentIds, clear } = useComposition(`${taskId}:answer`);
  const { submit, pending, error } = useSubmit(async () => {
    const answer = { answer: text, attachments: attachmentIds };
    await perform(() => api("POST", `/tasks/${taskId}/answers`, answer), "Your answer is sent.");
    clear();
  });
  return (
    <form onSubmit={submit} className="space-y-3">
      <Composer {...props} label="Your answer" required />
      <ErrorNotice message={error} />
      <Button type="submit" look="primary" disabled={pending || spent}>
        Send the answer
      </Button>
    </form>
  );
}
