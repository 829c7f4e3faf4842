"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Checkbox } from "@/app/_ui/field";
import { revealName } from "@/app/_ui/invisible";
import { ErrorNotice } from "@/app/_ui/notice";
import type { Ran } from "@/lib/domain/onboarding/trial";
import { addressOf } from "../_parts/address";
import { Group } from "../_settings/group";

const HINT =
  "Until they are fixed or recorded, they block every task but the one that fixes them. The gate ignores a known failure, and every card lists it.";

export function KnownFailures({
  name,
  known,
  failures,
}: {
  name: string;
  known: string[];
  failures: Ran["failures"];
}): ReactNode {
  const router = useRouter();
  const { submit, pending, error } = useSubmit(async (form) => {
    await api("PATCH", addressOf(name), { settings: { knownFailures: [...known, ...form.getAll("failure")] } });
    router.refresh();
  });
  return (
    <form onSubmit={submit} className="space-y-3">
      <Group title="Failing tests" hint={HINT}>
        <div className="max-h-80 space-y-2 overflow-y-auto p-0.5">
          {failures.map(({ id, firstLine }) => (
            <Checkbox
              key={id}
              name="failure"
              value={id}
              defaultChecked
              label={
                <span className="font-mono text-xs wrap-anywhere">
                  {revealName(id)} <span className="block text-muted">{firstLine}</span>
                </span>
              }
            />
          ))}
        </div>
      </Group>
      <ErrorNotice message={error} />
      <Button type="submit" look="primary" disabled={pending}>
        Record as known failures
      </Button>
    </form>
  );
}
