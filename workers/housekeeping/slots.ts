import { lstat } from "node:fs/promises";
import { basename, join } from "node:path";
import { dataDir } from "@/lib/config/environment";
import { database } from "@/lib/store/database";
import { allRepositories } from "@/lib/store/repositories";
import type { Runner } from "@/workers/runner/runner";
import { DAY_MS, entriesOf, megabytesIn } from "./disk";

const UNUSED_FOR_MS = 21 * DAY_MS;

/** Slots hold only caches, so the worst that discarding one costs is a slow build. */
export async function tidySlots({ slots, config }: Runner, now: number): Promise<void> {
  const folders = await entriesOf(join(dataDir(), "slots"));
  const known = (await allRepositories(await database())).map(({ id }) => slots.folderOf(id));
  for (const folder of folders) {
    const own = (await entriesOf(folder)).filter((path) => basename(path).startsWith("slot-"));
    const spent = [];
    for (const slot of known.includes(folder) ? own : []) {
      if (await isUnused(slot, now)) spent.push(slot);
      else if ((await megabytesIn(slot)) > config.limits.slotMegabytes) spent.push(slot);
    }
    // With its last slot go the Gradle distributions that they shared.
    const all = !known.includes(folder) || spent.length === own.length;
    for (const path of all ? [folder] : spent) await slots.discard(path).catch(console.error);
  }
}

/** Every build's checkout writes to the state folder. */
async function isUnused(slot: string, now: number): Promise<boolean> {
  const state = await lstat(join(slot, "state")).catch(() => null);
  return !state || now - state.mtimeMs > UNUSED_FOR_MS;
}
