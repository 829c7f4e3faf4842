"use client";

import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { useHeld } from "../_frame/hold";

/** It has no dialog: publishing was approved already, and no agent is left to read a note. */
export function Retry({ taskId, label }: { taskId: string; label: string }): ReactNode {
  const { spent, perform } = useHeld();
  const { submit, pending, error } = useSubmit(() =>
    perform(() => api("POST", `/tasks/${taskId}/actions`, { action: "retry" }), "The runner has the task again."),
  );
  return (
    <form onSubmit={submit} className="space-y-2">
      <ErrorNotice message={error} />
      <Button type="submit" look="primary" disabled={pending || spent}>
        {label}
      </Button>
    </form>
  );
}
