"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import type { TaskSummary } from "@/lib/queries/task";

export function FollowUp({ taskId, about, name }: { taskId: string; about: string; name: string }): ReactNode {
  const router = useRouter();
  const { submit, pending, error } = useSubmit(async () => {
    const { id } = await api<TaskSummary>("POST", `/tasks/${taskId}/follow-ups`, { about });
    router.push(`/tasks/${id}`);
  });
  return (
    <form onSubmit={submit} className="space-y-2">
      <Button type="submit" disabled={pending}>
        Follow up<span className="sr-only"> {name}</span>
      </Button>
      <ErrorNotice message={error} />
    </form>
  );
}
