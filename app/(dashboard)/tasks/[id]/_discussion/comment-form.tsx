"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useComposition } from "@/app/_client/use-composition";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Composer } from "@/app/_ui/composer";
import { ErrorNotice } from "@/app/_ui/notice";

export function CommentForm({ taskId }: { taskId: string }): ReactNode {
  const router = useRouter();
  const { props, text, attachmentIds, clear } = useComposition(`${taskId}:discussion`);
  const { submit, pending, error } = useSubmit(async () => {
    await api("POST", `/tasks/${taskId}/comments`, { text, attachments: attachmentIds });
    clear();
    router.refresh();
  });
  return (
    <form onSubmit={submit} className="space-y-2">
      <Composer {...props} label="Add to the discussion" rows={2} required />
      <ErrorNotice message={error} />
      <div className="flex items-center gap-3">
        <Button type="submit" disabled={pending}>
          Post
        </Button>
        <p className="text-xs text-muted">Agents read it when they next have the turn. It decides nothing.</p>
      </div>
    </form>
  );
}
