"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import { NameField, NewPasswordField } from "../_parts/fields";
import { setUp } from "../actions";

export function SetupForm({ token }: { token: string }): ReactNode {
  const [refused, action, pending] = useActionState(setUp, {});
  return (
    <form action={action} className="space-y-4">
      <input type="hidden" name="token" value={token} />
      <NameField typed={refused.name} />
      <Input label="Email" name="email" type="email" autoComplete="username" defaultValue={refused.email} required />
      <NewPasswordField label="Password" />
      <ErrorNotice message={refused.error} />
      <Button type="submit" look="primary" className="w-full" disabled={pending}>
        Create the admin account
      </Button>
    </form>
  );
}
