"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { Button } from "@/app/_ui/button";
import { FormDialog } from "@/app/_ui/form-dialog";

export function RemoveRunner({ name }: { name: string }): ReactNode {
  const router = useRouter();
  return (
    <FormDialog
      trigger={<Button look="quiet">Remove…</Button>}
      title={`Remove ${name}`}
      description="Its repositories go to the first runner that can see their folders. Sealed work is carried over; what a coder has not submitted yet stays behind. If the runner will be back, just wait for it."
      confirm="Remove"
      look="danger"
      onConfirm={() => api("DELETE", `/runners/${encodeURIComponent(name)}`).then(() => router.refresh())}
    />
  );
}
