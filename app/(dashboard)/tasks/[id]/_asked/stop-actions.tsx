"use client";

import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { forgetDrafts } from "@/app/_client/use-draft";
import { Button } from "@/app/_ui/button";
import { DraftArea } from "@/app/_ui/draft-area";
import { FormDialog } from "@/app/_ui/form-dialog";
import type { Action } from "@/lib/domain/task/stops";
import { useHeld } from "../_frame/hold";

const ACTIONS: Record<Action, { name: string; effect: string }> = {
  retry: { name: "Retry", effect: "The task goes back to the step that stopped. Its approvals stand." },
  grant: { name: "Grant another attempt", effect: "The coder gets one more attempt, and reads your note first." },
  resume_review: {
    name: "Resume the review",
    effect: "A fresh reviewer judges the same diff. The coder does not run, and no rework is spent.",
  },
  revise: {
    name: "Revise the contract",
    effect: "A new task takes over, from this proposal and your note. It needs its own approvals.",
  },
  redo: {
    name: "Redo on the new base",
    effect: "A new task takes over, on the target branch as it is now. It needs its own approvals.",
  },
};

export function StopActions({ taskId, actions }: { taskId: string; actions: Action[] }): ReactNode {
  const { overtaken, spent, perform } = useHeld();
  const draft = `${taskId}:note`;
  const take = async (action: Action, form: FormData): Promise<void> => {
    await perform(
      () => api("POST", `/tasks/${taskId}/actions`, { action, note: form.get("note") }),
      "The runner has the task again.",
    );
    forgetDrafts(draft);
  };
  return (
    <div className="flex flex-wrap gap-2">
      {actions.map((action, at) => (
        <FormDialog
          key={action}
          trigger={
            <Button look={at === 0 && action !== "revise" ? "primary" : "plain"} disabled={spent}>
              {ACTIONS[action].name}…
            </Button>
          }
          title={`${ACTIONS[action].name}: ${taskId}`}
          description={ACTIONS[action].effect}
          confirm={ACTIONS[action].name}
          barred={overtaken}
          onConfirm={(form) => take(action, form)}
        >
          <DraftArea
            draft={draft}
            name="note"
            label={action === "revise" ? "What should the new contract change?" : "Note to the agent (optional)"}
            required={action === "revise"}
          />
        </FormDialog>
      ))}
    </div>
  );
}
