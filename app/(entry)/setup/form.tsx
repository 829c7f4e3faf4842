"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import { setUp } from "../actions";

export function SetupForm({ token }: { token: string }): ReactNode {
  const [refused, action, pending] = useActionState(setUp, {});
  return (
    <form action={action} className="space-y-4">
      <input type="hidden" name="token" value={token} />
      <Input
        label="Name"
        name="name"
        autoComplete="name"
        defaultValue={refused.name}
        hint="Commits that you accept carry your name and address."
        required
        autoFocus
      />
      <Input label="Email" name="email" type="email" autoComplete="username" defaultValue={refused.email} required />
      <Input
        label="Password"
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={8}
        hint="At least 8 characters."
        required
      />
      <ErrorNotice message={refused.error} />
      <Button type="submit" look="primary" className="w-full" disabled={pending}>
        Create the admin account
      </Button>
    </form>
  );
}
