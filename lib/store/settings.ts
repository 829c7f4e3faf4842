import { database, transaction } from "./database";

/** A value that the installation makes once and keeps. Processes that ask at the same moment get the same one. */
export async function keptSetting(key: string, make: () => string): Promise<string> {
  const kept =
    (await (await database()).setting.findUnique({ where: { key } })) ??
    (await transaction((tx) => tx.setting.upsert({ where: { key }, create: { key, value: make() }, update: {} })));
  return kept.value;
}
