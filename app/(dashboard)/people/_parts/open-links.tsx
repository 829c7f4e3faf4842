"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_client/api";
import { Button } from "@/app/_ui/button";
import { FormDialog } from "@/app/_ui/form-dialog";
import type { OpenLink } from "@/lib/queries/team";
import { Expiry } from "./expiry";

export function OpenLinks({ links }: { links: OpenLink[] }): ReactNode {
  const router = useRouter();
  if (links.length === 0) return null;
  return (
    <section aria-labelledby="open-links" className="space-y-2">
      <h2 id="open-links" className="font-semibold">
        Open links
      </h2>
      <ul className="panel divide-y">
        {links.map(({ id, email, role, expiresAt }) => (
          <li key={id} className="flex items-center gap-3 py-2.5 pr-2 pl-4">
            <div className="min-w-0 flex-1">
              <p className="font-medium">{email}</p>
              <p className="text-xs text-muted">
                {role ? `Invited as ${role}` : "Password reset"} · <Expiry at={expiresAt} />
              </p>
            </div>
            <FormDialog
              trigger={<Button look="quiet">Revoke…</Button>}
              title={`Revoke the link of ${email}`}
              description="It stops working at once. You can make a new one later."
              confirm="Revoke"
              look="danger"
              onConfirm={() => api("DELETE", `/invitations/${id}`).then(() => router.refresh())}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
