import { z } from "zod";
import { oneLine, textSchema } from "../text";

export const FORMAT_NAMES = { json: "JSON", slack: "Slack", ntfy: "ntfy" } as const;
export type Format = keyof typeof FORMAT_NAMES;

export const channelSchema = z.strictObject({
  name: textSchema(100, "give the channel a name").overwrite((name) => oneLine(name, 100)),
  format: z.enum(Object.keys(FORMAT_NAMES) as Format[]),
  url: textSchema(2000, "give the address to send to")
    .pipe(z.url({ protocol: /^https?$/, abort: true, error: "must start with https:// or http://" }))
    .refine((url) => !new URL(url).username && !new URL(url).password, "cannot hold a user name or password"),
});

export interface Channel {
  id: string;
  name: string;
  format: string;
  url: string;
  secret: string;
}

export interface ShownChannel extends Omit<Channel, "url" | "secret"> {
  host: string;
}

/** The path of a Slack or ntfy address is its password, so only the host is ever shown. */
export function showChannel({ id, name, format, url }: Channel): ShownChannel {
  return { id, name, format, host: new URL(url).host };
}
