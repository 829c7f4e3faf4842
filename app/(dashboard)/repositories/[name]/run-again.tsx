"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { addressOf } from "../_parts/address";

export function RunAgain({ name }: { name: string }): ReactNode {
  const router = useRouter();
  const { submit, pending, error } = useSubmit(() =>
    api("POST", `${addressOf(name)}/baseline`).then(() => router.refresh()),
  );
  return (
    <form onSubmit={submit} className="space-y-2">
      <Button type="submit" disabled={pending}>
        Run again
      </Button>
      <ErrorNotice message={error} />
    </form>
  );
}
