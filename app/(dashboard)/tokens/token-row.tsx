"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { Ago } from "@/app/_ui/ago";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { FormDialog } from "@/app/_ui/form-dialog";
import type { TokenSummary } from "@/lib/queries/tokens";
import { Expiry } from "../people/_parts/expiry";

export function TokenRow({ token }: { token: TokenSummary }): ReactNode {
  const router = useRouter();
  const { id, user, scopes, expired, expiresAt, lastUsedAt } = token;
  const name = token.name || "Unnamed token";
  return (
    <li className="flex items-center gap-3 py-2.5 pr-2 pl-4">
      <div className="min-w-0 flex-1 space-y-0.5">
        <p className="flex flex-wrap items-center gap-1.5">
          <span className="min-w-0 font-medium">{name}</span>
          {scopes.map((scope) => (
            <Badge key={scope}>{scope}</Badge>
          ))}
          {expired && <Badge tone="warn">Expired</Badge>}
        </p>
        <p className="text-xs text-muted">
          {user} · {lastUsedAt ? "used " : "never used"}
          {lastUsedAt && <Ago at={lastUsedAt} />}
          {!expired && <> · {expiresAt ? <Expiry at={expiresAt} /> : "never expires"}</>}
        </p>
      </div>
      <FormDialog
        trigger={<Button look="quiet">Revoke…</Button>}
        title={`Revoke “${name}”`}
        description={`It stops working at once, for whatever uses it as ${user}.`}
        confirm="Revoke"
        look="danger"
        onConfirm={() => api("DELETE", `/tokens/${id}`).then(() => router.refresh())}
      />
    </li>
  );
}
