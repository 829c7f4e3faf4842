"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import type { IssuedLink } from "@/lib/auth/links";
import { NewLink } from "./new-link";
import { RoleSelect } from "./role-select";

export function Invite({ warning, openIds }: { warning: string | null; openIds: string[] }): ReactNode {
  const router = useRouter();
  const [link, setLink] = useState<IssuedLink>();
  const { submit, pending, error } = useSubmit(async (form) => {
    setLink(await api("POST", "/invitations", Object.fromEntries(form)));
    router.refresh();
  });
  return (
    <section aria-labelledby="invite" className="panel space-y-3 p-4">
      <h2 id="invite" className="font-semibold">
        Invite someone
      </h2>
      {warning && <Notice tone="warn">{warning}</Notice>}
      <form onSubmit={submit} className="grid items-start gap-3 sm:grid-cols-[minmax(0,1fr)_19rem_auto]">
        <Input
          key={link?.id}
          label="Email"
          name="email"
          type="email"
          autoComplete="off"
          placeholder="name@example.com"
          required
        />
        <RoleSelect initial="member" />
        <Button type="submit" look="primary" className="sm:mt-6.5" disabled={pending}>
          Make a link
        </Button>
      </form>
      <ErrorNotice message={error} />
      {link && openIds.includes(link.id) && <NewLink key={link.id} link={link} />}
    </section>
  );
}
