"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button, type Look } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { requestAddress } from "./address";

export function TrySample({ look }: { look?: Look }): ReactNode {
  const router = useRouter();
  const { submit, pending, error } = useSubmit(async () => {
    const { name } = await api<{ name: string }>("POST", "/sample");
    router.push(requestAddress(name));
  });
  return (
    <form onSubmit={submit} className="space-y-2">
      <Button type="submit" look={look} disabled={pending}>
        Try the sample
      </Button>
      <ErrorNotice message={error} />
    </form>
  );
}
