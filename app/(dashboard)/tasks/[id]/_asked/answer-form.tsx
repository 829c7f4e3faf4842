"use client";

import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { forgetDrafts } from "@/app/_client/use-draft";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { DraftArea } from "@/app/_ui/draft-area";
import { ErrorNotice } from "@/app/_ui/notice";
import { useHeld } from "../_frame/hold";

export function AnswerForm({ taskId }: { taskId: string }): ReactNode {
  const { spent, perform } = useHeld();
  const draft = `${taskId}:answer`;
  const { submit, pending, error } = useSubmit(async (form) => {
    await perform(() => api("POST", `/tasks/${taskId}/answers`, Object.fromEntries(form)), "Your answer is sent.");
    forgetDrafts(draft);
  });
  return (
    <form onSubmit={submit} className="space-y-3">
      <DraftArea draft={draft} label="Your answer" name="answer" required />
      <ErrorNotice message={error} />
      <Button type="submit" look="primary" disabled={pending || spent}>
        Send the answer
      </Button>
    </form>
  );
}
