"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { Button } from "@/app/_ui/button";
import { FormDialog } from "@/app/_ui/form-dialog";
import { addressOf } from "./address";

export function Remove({ name }: { name: string }): ReactNode {
  const router = useRouter();
  return (
    <FormDialog
      trigger={<Button look="quiet">Remove…</Button>}
      title={`Remove ${name}`}
      description="Countersign forgets it and its settings. The repository itself is not touched."
      confirm="Remove"
      look="danger"
      onConfirm={() => api("DELETE", addressOf(name)).then(() => router.refresh())}
    />
  );
}
