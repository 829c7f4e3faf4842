"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_client/api";
import { useSubmit } from "@/app/_client/use-submit";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { FormDialog } from "@/app/_ui/form-dialog";
import { ErrorNotice } from "@/app/_ui/notice";
import { FORMAT_NAMES, type Format, type ShownChannel } from "@/lib/domain/notifications/channel";
import { AddChannel, type Added, SecretNotice } from "./add-channel";

export function Channels({ channels }: { channels: ShownChannel[] }): ReactNode {
  const [added, setAdded] = useState<Added>();
  return (
    <section aria-label="Channels" className="panel">
      <div className="space-y-1 p-4">
        <div className="flex items-center justify-between gap-4">
          <h2 className="font-semibold">Channels</h2>
          <AddChannel onAdded={setAdded} />
        </div>
        <p className="text-muted">
          {channels.length > 0
            ? "Each hears of every task, in every repository."
            : "None yet. Add one to tell a Slack channel, an ntfy topic or a service of your own."}
        </p>
      </div>
      <ul>
        {channels.map((channel) => (
          <li key={channel.id} className="space-y-3 border-t px-4 py-3">
            <ChannelRow channel={channel} />
            {added?.id === channel.id && <SecretNotice added={added} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

function ChannelRow({ channel: { id, name, format, host } }: { channel: ShownChannel }): ReactNode {
  const router = useRouter();
  const { submit, pending, error } = useSubmit(() => api("POST", `/channels/${id}/test`).then(() => router.refresh()));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <div className="flex min-w-0 grow basis-64 flex-wrap items-center gap-x-2">
          <h3 className="font-medium wrap-anywhere">{name}</h3>
          <Badge>{FORMAT_NAMES[format as Format]}</Badge>
          <span className="text-muted wrap-anywhere">{host}</span>
        </div>
        <form onSubmit={submit} className="flex gap-1">
          <Button type="submit" disabled={pending}>
            Send a test
          </Button>
          <FormDialog
            trigger={<Button look="quiet">Remove…</Button>}
            title={`Remove ${name}`}
            description="Its address, its secret and whatever is still waiting for it are deleted."
            confirm="Remove"
            look="danger"
            onConfirm={() => api("DELETE", `/channels/${id}`).then(() => router.refresh())}
          />
        </form>
      </div>
      <ErrorNotice message={error} />
    </>
  );
}
