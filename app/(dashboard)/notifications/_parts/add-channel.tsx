"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { Button } from "@/app/_ui/button";
import { Input, Select } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { Notice } from "@/app/_ui/notice";
import { FORMAT_NAMES, type Format, type ShownChannel } from "@/lib/domain/notifications/channel";

export type Added = ShownChannel & { secret: string };

const ADDRESSES: Record<Format, string> = {
  json: "Any address that the runner can reach, and that takes a POST.",
  slack: "The URL of an incoming webhook.",
  ntfy: "The topic's URL. For a protected topic, add ntfy's auth parameter.",
};

export function AddChannel({ onAdded }: { onAdded(added: Added): void }): ReactNode {
  const router = useRouter();
  const [format, setFormat] = useState<Format>("slack");
  const add = async (form: FormData): Promise<void> => {
    onAdded(await api("POST", "/channels", Object.fromEntries(form)));
    router.refresh();
  };
  return (
    <FormDialog
      trigger={<Button look="primary">Add a channel…</Button>}
      title="Add a channel"
      description="It is sent each task's title, state and reason for stopping, and whose turn it is."
      confirm="Add"
      onConfirm={add}
    >
      <Input label="Name" name="name" maxLength={100} autoComplete="off" required />
      <Select label="Format" name="format" value={format} onChange={({ target }) => setFormat(target.value as Format)}>
        {Object.entries(FORMAT_NAMES).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </Select>
      <Input
        label="Address"
        name="url"
        type="url"
        hint={`${ADDRESSES[format]} Only its host is shown afterwards.`}
        autoComplete="off"
        required
      />
    </FormDialog>
  );
}

export function SecretNotice({ added }: { added: Added }): ReactNode {
  return (
    <Notice tone="accent" role="status" title="Copy the signing secret now; it is not shown again">
      <p>
        <code className="code select-all">{added.secret}</code>
      </p>
      <p>
        {added.format === "json"
          ? "With it, any Standard Webhooks library checks that a request came from here."
          : "You need it only if a relay of your own checks the Standard Webhooks signature."}
      </p>
    </Notice>
  );
}
