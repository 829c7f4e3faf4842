"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import type { RepositoryView } from "@/lib/queries/repositories";
import { addressOf } from "./address";

/** The two things that an inspection can trip over and that are set here. */
export function FixForm({ repository }: { repository: RepositoryView }): ReactNode {
  const { name, path, sample, overrides } = repository;
  const router = useRouter();
  const { submit, pending, error } = useSubmit(async (form) => {
    const targetBranch = String(form.get("targetBranch")).trim();
    const settings = targetBranch && targetBranch !== overrides.targetBranch ? { targetBranch } : undefined;
    await api("PATCH", addressOf(name), { path: form.get("path") ?? undefined, settings });
    router.refresh();
  });
  return (
    <form onSubmit={submit} className="space-y-3">
      <div className="grid items-end gap-3 sm:grid-cols-[1fr_14rem_auto]">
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
        <Button type="submit" disabled={pending}>
          Check again
        </Button>
      </div>
      <ErrorNotice message={error} />
    </form>
  );
}
