"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { count } from "@/lib/domain/text";
import type { ChainCheck } from "@/lib/queries/audit/check";

const MOST_SHOWN = 50;

export function Check(): ReactNode {
  const [result, setResult] = useState<ChainCheck>();
  const { submit, pending, error } = useSubmit(async () => {
    setResult(undefined);
    setResult(await api("GET", "/audit/check"));
  });
  return (
    <form onSubmit={submit} aria-label="Check of the histories" className="panel space-y-3 p-4">
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p className="min-w-56 flex-1 text-muted">
          Each task’s events form a chain of hashes, which is signed when it lands. A check compares every task with its
          chain.
        </p>
        <Button type="submit" disabled={pending}>
          {pending ? "Checking…" : "Check the histories"}
        </Button>
      </div>
      <ErrorNotice message={error} />
      {result && <Result {...result} />}
    </form>
  );
}

function Result({ tasks, events, records, problems }: ChainCheck): ReactNode {
  const checked = `${count(tasks, "task")}, ${count(events, "event")} and ${count(records, "signed record")}`;
  if (problems.length === 0) return <Notice tone="good" role="status" title={`${checked} all agree.`} />;
  return (
    <Notice tone="bad" role="alert" title={`The check found ${count(problems.length, "altered task")}, in ${checked}.`}>
      <ul className="space-y-1">
        {problems.slice(0, MOST_SHOWN).map(({ taskId, problem }) => (
          <li key={taskId}>
            <Link href={`/tasks/${taskId}`} prefetch={false} className="link font-mono">
              {taskId}
            </Link>{" "}
            {problem}
          </li>
        ))}
      </ul>
      {problems.length > MOST_SHOWN && (
        <p>
          <code className="code">countersign audit check</code> lists them all.
        </p>
      )}
    </Notice>
  );
}
