"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useOptimistic, useState, useTransition } from "react";
import { api, messageOf } from "@/app/_client/api";
import type { Named } from "@/lib/domain/task/task";

interface Props {
  taskId: string;
  assignee: Named | null;
  /** Empty when the reader cannot assign it. */
  choices: Named[];
}

export function Assignee({ taskId, assignee, choices }: Props): ReactNode {
  const router = useRouter();
  const [shown, show] = useOptimistic(assignee?.email ?? "");
  const [, startTransition] = useTransition();
  const [error, setError] = useState<string>();
  if (choices.length === 0) return <span>Assigned to {assignee?.name ?? "nobody"}</span>;

  const assign = (email: string): void =>
    startTransition(async () => {
      show(email);
      setError(undefined);
      await api("PUT", `/tasks/${taskId}/assignee`, { assignee: email || null }).catch((failure: unknown) =>
        setError(messageOf(failure)),
      );
      startTransition(() => router.refresh());
    });
  const isGone = assignee && !choices.some(({ id }) => id === assignee.id);
  return (
    <span className="inline-flex flex-wrap items-center gap-x-1">
      Assigned to
      <select
        aria-label="Assigned to"
        value={shown}
        onChange={({ target }) => assign(target.value)}
        className="field-sizing-content max-w-44 cursor-pointer truncate rounded bg-page py-0.5 font-medium text-ink hover:bg-sunken"
      >
        <option value="">nobody</option>
        {[...(isGone ? [assignee] : []), ...choices].map(({ email, name }) => (
          <option key={email} value={email}>
            {name}
          </option>
        ))}
      </select>
      {error && (
        <span role="alert" className="text-bad">
          {error}
        </span>
      )}
    </span>
  );
}
