import { randomBytes, randomUUID } from "node:crypto";
import { type Channel, channelSchema, type ShownChannel, showChannel } from "@/lib/domain/notifications/channel";
import type { Caller } from "@/lib/domain/people";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { audit } from "@/lib/store/audit";
import { type Transaction, transaction } from "@/lib/store/database";
import { queueDeliveries } from "@/lib/store/notifications";
import { requireAdmin } from "./admin";

const MOST_CHANNELS = 50;

/** The one time that the signing secret is told. */
export async function addChannel(admin: Caller, body: unknown): Promise<ShownChannel & { secret: string }> {
  const by = requireAdmin(admin);
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const channel = { ...parseInput(channelSchema, body), id: randomUUID(), secret };
  await transaction(async (tx) => {
    const others = await tx.channel.findMany({ select: { name: true } });
    if (others.length >= MOST_CHANNELS) {
      throw new Fault("limit.channels", `There can be at most ${MOST_CHANNELS} channels; remove one first.`);
    }
    if (others.some(({ name }) => name === channel.name)) {
      throw new Fault("conflict.channel", `A channel named ${channel.name} exists already; choose another name.`);
    }
    await tx.channel.create({ data: channel });
    await audit(tx, by, "channel.added", channel.name, null, audited(channel));
  });
  return { ...showChannel(channel), secret };
}

export async function removeChannel(admin: Caller, id: string): Promise<{ id: string }> {
  const by = requireAdmin(admin);
  await transaction(async (tx) => {
    const channel = await loadChannel(tx, id);
    await tx.channel.delete({ where: { id } });
    await tx.delivery.deleteMany({ where: { recipient: `channel:${id}` } });
    await audit(tx, by, "channel.removed", channel.name, audited(channel), null);
  });
  return { id };
}

/** The worker sends it, so it takes the same way as every other. */
export async function testChannel(admin: Caller, id: string): Promise<{ id: string }> {
  requireAdmin(admin);
  await transaction(async (tx) => {
    await loadChannel(tx, id);
    await queueDeliveries(tx, new Map([[`channel:${id}` as const, { type: "test", at: new Date().toISOString() }]]));
  });
  return { id };
}

async function loadChannel(tx: Transaction, id: string): Promise<Channel> {
  const channel = /^[\da-f-]+$/.test(id) && (await tx.channel.findUnique({ where: { id } }));
  if (channel) return channel;
  throw new Fault("missing.channel", "There is no such channel; it may have been removed.");
}

function audited(channel: Channel): object {
  const { format, host } = showChannel(channel);
  return { format, host };
}
