import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import type { Transaction } from "./database";
import { keptSetting } from "./settings";

/** The private key, then the public halves of those before it. One row, so that no reader sees half a rotation. */
const SETTING = "signing-keys";

interface Keys {
  current: string;
  retired: string[];
}

/** Signs records. It is in the database, so that backups hold it and no agent or build can read it. */
export async function signingKey(): Promise<KeyObject> {
  return createPrivateKey((await keptKeys()).current);
}

/** As PEM: the current key, then every earlier one. */
export async function publicKeys(): Promise<string> {
  return publicHalves(await keptKeys()).join("");
}

/** Forgets the old private key. Returns the new public one. */
export async function replaceSigningKey(tx: Transaction): Promise<KeyObject> {
  const kept = await tx.setting.findUnique({ where: { key: SETTING } });
  const keys = newKeys(kept ? publicHalves(JSON.parse(kept.value)) : []);
  const value = JSON.stringify(keys);
  await tx.setting.upsert({ where: { key: SETTING }, create: { key: SETTING, value }, update: { value } });
  return createPublicKey(keys.current);
}

async function keptKeys(): Promise<Keys> {
  return JSON.parse(await keptSetting(SETTING, () => JSON.stringify(newKeys([]))));
}

function newKeys(retired: string[]): Keys {
  const { privateKey } = generateKeyPairSync("ed25519");
  return { current: privateKey.export({ type: "pkcs8", format: "pem" }).toString(), retired };
}

function publicHalves({ current, retired }: Keys): string[] {
  return [createPublicKey(current).export({ type: "spki", format: "pem" }).toString(), ...retired];
}
