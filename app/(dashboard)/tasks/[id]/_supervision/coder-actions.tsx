"use client";

import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { forgetDrafts } from "@/app/_client/use-draft";
import { Button } from "@/app/_ui/button";
import { DraftArea } from "@/app/_ui/draft-area";
import { Select } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import type { Mode } from "@/lib/domain/rotation/rotation";
import type { RunnerInfo } from "@/lib/domain/runner";
import type { TaskSummary } from "@/lib/queries/task";
import { useHeld } from "../_frame/hold";

const MODES: Record<Mode, { name: string; effect: string }> = {
  execute: {
    name: "Rotate",
    effect:
      "One new session takes over the workspace, from a checkpoint that it must read back first. No approval changes.",
  },
  recover: {
    name: "Recover the rotation",
    effect: "It goes on from its last step, with the same successor, and resends only what was wrong.",
  },
  audit: {
    name: "Audit",
    effect: "Reports whether a rotation could go ahead, with a draft checkpoint. It changes nothing.",
  },
};

export function NoteToCoder({ taskId }: { taskId: string }): ReactNode {
  const draft = `${taskId}:to-coder`;
  const send = async (form: FormData): Promise<void> => {
    await api("POST", `/tasks/${taskId}/comments`, { text: form.get("text"), to: "coder" });
    forgetDrafts(draft);
  };
  return (
    <FormDialog
      trigger={<Button>Send a note…</Button>}
      title={`A note to the coder of ${taskId}`}
      description="It interrupts the coder's turn, once any running build has ended, and goes to the same session. It cannot widen the contract."
      confirm="Send"
      onConfirm={send}
    >
      <DraftArea draft={draft} name="text" label="Note" required />
    </FormDialog>
  );
}

interface Props {
  taskId: string;
  modes: Mode[];
  agents: RunnerInfo["agents"];
  current: string;
  /** Rotation is the way on. */
  urgent: boolean;
}

export function RotationActions({ taskId, modes, agents, current, urgent }: Props): ReactNode {
  const { overtaken, spent, perform } = useHeld();
  const start = (mode: Mode, form: FormData): Promise<unknown> => {
    const send = (): Promise<TaskSummary> =>
      api("POST", `/tasks/${taskId}/rotations`, { mode, agent: form.get("agent") ?? undefined });
    return mode === "audit" ? send() : perform(send, "The rotation has begun.");
  };
  return modes.map((mode) => (
    <FormDialog
      key={mode}
      trigger={
        <Button look={mode === "recover" || (urgent && mode === "execute") ? "primary" : "plain"} disabled={spent}>
          {MODES[mode].name}…
        </Button>
      }
      title={`${MODES[mode].name}: ${taskId}`}
      description={MODES[mode].effect}
      confirm={MODES[mode].name}
      barred={overtaken}
      onConfirm={(form) => start(mode, form)}
    >
      {mode !== "recover" && agents.length > 0 && (
        <Select label="Successor" name="agent" defaultValue={current}>
          {agents.map(({ name, model, scripted }) => (
            <option key={name} value={name}>
              {name}
              {scripted ? " (scripted agent)" : model && ` (${model})`}
            </option>
          ))}
        </Select>
      )}
    </FormDialog>
  ));
}
