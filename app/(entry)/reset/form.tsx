"use client";

import { type ReactNode, useActionState } from "react";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { NewPasswordField, Username } from "../_parts/fields";
import { reset } from "../actions";

export function ResetForm({ token, email }: { token: string; email: string }): ReactNode {
  const [refused, action, pending] = useActionState(reset, {});
  return (
    <form action={action} className="space-y-4">
      <input type="hidden" name="token" value={token} />
      <Username email={email} />
      <NewPasswordField label="New password" />
      <ErrorNotice message={refused.error} />
      <Button type="submit" look="primary" className="w-full" disabled={pending}>
        Set the password
      </Button>
    </form>
  );
}
