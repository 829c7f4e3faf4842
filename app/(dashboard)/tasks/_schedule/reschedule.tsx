"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { FormDialog } from "@/app/_ui/form-dialog";
import type { Schedule } from "@/lib/domain/schedule/schedule";
import { ScheduleFields, scheduleIn } from "./fields";

export function Reschedule({ taskId, schedule }: { taskId: string; schedule: Schedule }): ReactNode {
  const router = useRouter();
  return (
    <FormDialog
      trigger={
        <button type="button" className="link cursor-pointer">
          Schedule…
        </button>
      }
      title={`Schedule ${taskId}`}
      description="Once coding has started, only the priority still counts."
      confirm="Save"
      onConfirm={(form) => api("PATCH", `/tasks/${taskId}/schedule`, scheduleIn(form)).then(() => router.refresh())}
    >
      <ScheduleFields schedule={schedule} />
    </FormDialog>
  );
}
