"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { ErrorNotice } from "@/app/_ui/notice";
import { NewPasswordField, Username } from "@/app/(entry)/_parts/fields";
import { renewPassword } from "@/app/(entry)/actions";

export function PasswordForm({ email }: { email: string }): ReactNode {
  const [refused, action, pending] = useActionState(renewPassword, {});
  return (
    <form action={action} className="space-y-3">
      <input type="hidden" name="next" value="/account?changed=password" />
      <Username email={email} />
      <div className="grid gap-3 sm:grid-cols-2">
        <Input label="Current password" name="current" type="password" autoComplete="current-password" required />
        <NewPasswordField label="New password" />
      </div>
      <ErrorNotice message={refused.error} />
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Button type="submit" disabled={pending}>
          Change the password
        </Button>
        <p className="text-xs text-muted">This signs you out everywhere else.</p>
      </div>
    </form>
  );
}
