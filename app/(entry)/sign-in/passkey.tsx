"use client";

import { KeyRound } from "lucide-react";
import { type ReactNode, startTransition, useActionState } from "react";
import { answered } from "@/app/_client/answer";
import { signWithPasskey } from "@/app/_client/passkey";
import { useSubmit } from "@/app/_client/use-submit";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import type { Assertion } from "@/lib/domain/approvals/passkey";
import { askForPasskey, enterWithPasskey, type Refused } from "../actions";

export function PasskeySignIn({ next }: { next: string }): ReactNode {
  const [refused, enter, entering] = useActionState(
    (_: Refused, assertion: Assertion) => enterWithPasskey(assertion, next),
    {},
  );
  const { submit, pending, error } = useSubmit(async () => {
    const assertion = await signWithPasskey(await answered(askForPasskey()));
    // In a transition, Next follows the action's redirect.
    startTransition(() => enter(assertion));
  });
  return (
    <form onSubmit={submit} className="space-y-4">
      <Button type="submit" className="w-full" disabled={pending || entering}>
        <KeyRound className="size-4" /> Sign in with a passkey
      </Button>
      <ErrorNotice message={error ?? refused.error} />
    </form>
  );
}
