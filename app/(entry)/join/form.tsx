"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { NameField, NewPasswordField, Username } from "../_parts/fields";
import { join } from "../actions";

export function JoinForm({ token, email }: { token: string; email: string }): ReactNode {
  const [refused, action, pending] = useActionState(join, {});
  return (
    <form action={action} className="space-y-4">
      <input type="hidden" name="token" value={token} />
      <NameField typed={refused.name} />
      <Username email={email} />
      <NewPasswordField label="Password" />
      <ErrorNotice message={refused.error} />
      <Button type="submit" look="primary" className="w-full" disabled={pending}>
        Create my account
      </Button>
    </form>
  );
}
