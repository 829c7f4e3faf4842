"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { answered } from "@/app/_client/answer";
import { createPasskey, signWithPasskey } from "@/app/_client/passkey";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import type { Confirmation } from "@/lib/auth/passkeys/confirm";
import { askToConfirm, askToEnrol, enrol, remove } from "./passkey-actions";

export function AddPasskey({ isFirst, hasPassword }: { isFirst: boolean; hasPassword: boolean }): ReactNode {
  const router = useRouter();
  const add = async (form: FormData): Promise<void> => {
    const options = await answered(askToEnrol(await confirmation(form)));
    await answered(enrol(String(form.get("name")), await createPasskey(options)));
    router.refresh();
  };
  return (
    <FormDialog
      trigger={<Button>Add a passkey…</Button>}
      title="Add a passkey"
      description={
        isFirst
          ? "Your browser then asks where to keep it."
          : "Your browser asks twice: first for a passkey that you have, then where to keep the new one."
      }
      confirm="Add the passkey"
      onConfirm={add}
    >
      <Input label="Name" name="name" hint="Where it is kept, such as Laptop." maxLength={60} required />
      {isFirst && hasPassword && (
        <Input label="Your password" name="password" type="password" autoComplete="current-password" required />
      )}
    </FormDialog>
  );
}

export function RemovePasskey({ id, name }: { id: string; name: string }): ReactNode {
  const router = useRouter();
  return (
    <FormDialog
      trigger={
        <Button look="quiet" aria-label={`Remove ${name}`}>
          Remove…
        </Button>
      }
      title={`Remove ${name}`}
      description="Confirm it with any of your passkeys. An acceptance that this one signed will not land, unless it has already."
      confirm="Remove the passkey"
      look="danger"
      onConfirm={async (form) => {
        await answered(remove(id, await confirmation(form)));
        router.refresh();
      }}
    />
  );
}

async function confirmation(form: FormData): Promise<Confirmation> {
  const options = await answered(askToConfirm());
  return options ? { assertion: await signWithPasskey(options) } : { password: form.get("password")?.toString() };
}
