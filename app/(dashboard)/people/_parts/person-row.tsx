"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { FormDialog } from "@/app/_ui/form-dialog";
import type { IssuedLink } from "@/lib/auth/links";
import type { Teammate } from "@/lib/queries/team";
import { NewLink } from "./new-link";
import { RoleSelect } from "./role-select";
import { ROLE_WORDS } from "./roles";
import { waysIn } from "./ways-in";

interface Props {
  person: Teammate;
  isYou: boolean;
  /** A link that was revoked or used is no longer offered for copying. */
  openIds: string[];
}

export function PersonRow({ person, isYou, openIds }: Props): ReactNode {
  const { name, email, role, disabled } = person;
  const router = useRouter();
  const [link, setLink] = useState<IssuedLink>();
  const address = `/people/${encodeURIComponent(email)}`;
  const change = (body: object): Promise<void> => api("PATCH", address, body).then(() => router.refresh());
  const makeLink = async (): Promise<void> => {
    setLink(await api("POST", `${address}/reset`));
    router.refresh();
  };
  return (
    <li className="space-y-2 px-4 py-2.5">
      <div className="flex items-center gap-x-4 gap-y-1 max-md:flex-wrap">
        <div className="min-w-0 flex-1 max-md:basis-full">
          <p className="flex flex-wrap items-center gap-x-2">
            <span className="min-w-0 font-medium">{name}</span>
            <Badge>{ROLE_WORDS[role].name}</Badge>
            {isYou && <Badge tone="accent">You</Badge>}
            {disabled && <Badge tone="warn">Disabled</Badge>}
          </p>
          <p className="text-xs/5 text-muted">
            {email} · {waysIn(person)}
          </p>
        </div>
        <div className="-mx-3 flex flex-wrap md:-mr-2">
          <FormDialog
            trigger={<Button look="quiet">Role…</Button>}
            title={`Change the role of ${name}`}
            description="It applies at once. What they have already decided stands."
            confirm="Change the role"
            onConfirm={(form) => change({ role: form.get("role") })}
          >
            <RoleSelect initial={role} />
          </FormDialog>
          {!disabled && (
            <FormDialog
              trigger={<Button look="quiet">Reset password…</Button>}
              title={`Reset the password of ${name}`}
              description="You get a link to send them. Using it sets a new password, ends their sessions, removes their passkeys, and unlinks their GitHub or single sign-on account."
              confirm="Make a reset link"
              onConfirm={makeLink}
            />
          )}
          <FormDialog
            trigger={<Button look="quiet">{disabled ? "Enable…" : "Disable…"}</Button>}
            title={`${disabled ? "Enable" : "Disable"} ${name}`}
            description={
              disabled
                ? "They can sign in again. Their old sessions and API tokens stay ended."
                : "Their sessions, API tokens and open cards end at once, and their tasks are unassigned. What they did stays on record."
            }
            confirm={disabled ? "Enable" : "Disable"}
            look={disabled ? "primary" : "danger"}
            onConfirm={() => change({ disabled: !disabled })}
          />
        </div>
      </div>
      {link && openIds.includes(link.id) && <NewLink key={link.id} link={link} />}
    </li>
  );
}
