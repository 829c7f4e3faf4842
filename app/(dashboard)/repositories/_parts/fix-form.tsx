"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import type { RepositoryView } from "@/lib/queries/repositories";
import type { RunnerStatus } from "@/lib/queries/runner";
import { addressOf } from "./address";
import { RunnerSelect } from "./runners";

/** The things that an inspection can trip over and that are set here. */
export function FixForm({ repository, runners }: { repository: RepositoryView; runners: RunnerStatus[] }): ReactNode {
  const { name, path, sample, overrides } = repository;
  const router = useRouter();
  const { submit, pending, error } = useSubmit(async (form) => {
    const targetBranch = String(form.get("targetBranch")).trim();
    const settings = targetBranch && targetBranch !== overrides.targetBranch ? { targetBranch } : undefined;
    const place = { path: form.get("path") ?? undefined, runner: form.get("runner") || undefined };
    await api("PATCH", addressOf(name), { ...place, settings });
    router.refresh();
  });
  return (
    <form onSubmit={submit} className="space-y-3">
      <div className="grid items-end gap-3 sm:auto-cols-auto sm:grid-flow-col sm:grid-cols-[1fr_14rem]">
        <Input
          label="Path"
          name="path"
          defaultValue={path}
          disabled={sample}
          spellCheck={false}
          autoCapitalize="off"
          required
        />
        <Input
          label="Target branch"
          name="targetBranch"
          defaultValue={overrides.targetBranch}
          placeholder="Detected"
          autoCapitalize="off"
        />
        <RunnerSelect runners={runners} chosen={repository.runner} />
        <Button type="submit" disabled={pending}>
          Check again
        </Button>
      </div>
      <ErrorNotice message={error} />
    </form>
  );
}
