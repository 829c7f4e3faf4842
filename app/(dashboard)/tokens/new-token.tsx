"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { CopyField } from "@/app/_ui/copy-field";
import { Input, Select } from "@/app/_ui/field";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import type { Role } from "@/lib/domain/people";

export function NewToken({ role, usualDays }: { role: Role; usualDays: number }): ReactNode {
  const router = useRouter();
  const [made, setMade] = useState<{ token: string; name: string }>();
  const { submit, pending, error } = useSubmit(async (form) => {
    const [name, scopes, days] = [String(form.get("name")), String(form.get("scopes")), Number(form.get("days"))];
    const terms = { name, scopes: scopes.split(" "), days: days || null };
    setMade({ name, ...(await api<{ token: string }>("POST", "/tokens", terms)) });
    router.refresh();
  });
  return (
    <section aria-labelledby="new-token" className="panel space-y-3 p-4">
      <h2 id="new-token" className="font-semibold">
        Make a token
      </h2>
      <form onSubmit={submit} className="grid items-end gap-3 md:grid-cols-[minmax(0,1fr)_18rem_9rem_auto]">
        <Input
          key={made?.token}
          label="Name"
          name="name"
          maxLength={100}
          autoComplete="off"
          placeholder="What it is for"
          required
        />
        <Select label="It may" name="scopes">
          {role !== "viewer" && <option value="read write">Read, request and comment</option>}
          <option value="read">Only read</option>
          {role === "admin" && <option value="review">Act as an outside reviewer</option>}
        </Select>
        <Select label="Expires" name="days" defaultValue={usualDays}>
          {[7, 30, usualDays, 365].map((days) => (
            <option key={days} value={days}>{`In ${days} days`}</option>
          ))}
          <option value="">Never</option>
        </Select>
        <Button type="submit" look="primary" disabled={pending}>
          Make a token
        </Button>
      </form>
      <ErrorNotice message={error} />
      {made && (
        <Notice key={made.token} tone="good" role="status" title={`Copy the token “${made.name}”`}>
          <CopyField label="The new token" value={made.token} />
          <p className="text-xs text-muted">It is shown only now. Keep it as you would a password.</p>
        </Notice>
      )}
    </section>
  );
}
