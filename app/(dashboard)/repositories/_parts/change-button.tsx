"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button, type Look } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import type { Overrides } from "@/lib/domain/settings";
import { addressOf } from "./address";

interface Props {
  name: string;
  /** Without them, the build is asked again. */
  settings?: Overrides;
  look?: Look;
  label?: string;
  children: ReactNode;
}

/** Makes one change to a repository. */
export function ChangeButton({ name, settings, look, label, children }: Props): ReactNode {
  const router = useRouter();
  const { submit, pending, error } = useSubmit(async () => {
    await api("PATCH", addressOf(name), { settings });
    router.refresh();
  });
  return (
    <form onSubmit={submit} className="space-y-2">
      <Button type="submit" look={look} aria-label={label} disabled={pending}>
        {children}
      </Button>
      <ErrorNotice message={error} />
    </form>
  );
}
