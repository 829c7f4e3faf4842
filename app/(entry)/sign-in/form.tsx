"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import { enter } from "../actions";

export function SignInForm({ next }: { next: string }): ReactNode {
  const [refused, action, pending] = useActionState(enter, {});
  return (
    <form action={action} className="space-y-4">
      <input type="hidden" name="next" value={next} />
      <Input
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        defaultValue={refused.email}
        required
        autoFocus
      />
      <Input label="Password" name="password" type="password" autoComplete="current-password" required />
      <ErrorNotice message={refused.error} />
      <Button type="submit" look="primary" className="w-full" disabled={pending}>
        Sign in
      </Button>
    </form>
  );
}
