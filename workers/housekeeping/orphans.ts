import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { dataDir } from "@/lib/config/environment";
import { database } from "@/lib/store/database";
import { allRepositories } from "@/lib/store/repositories";
import { mirrorFolder } from "@/workers/runner/folders";
import { remove } from "@/workers/toolchains/files";
import { DAY_MS, entriesOf } from "./disk";

/** One start with the wrong `DATABASE_URL` makes every folder unknown, and must not cost anyone's work. */
const UNKNOWN_FOR_MS = 7 * DAY_MS;

/** Removes the task folders and mirrors that the database has not known for a week. */
export async function removeOrphans(now: number): Promise<void> {
  const record = join(dataDir(), "orphans.json");
  const before: Record<string, number> = await readFile(record, "utf8")
    .then(JSON.parse)
    .catch(() => ({}));
  const unknownSince = (await findOrphans()).map((path) => [path, before[path] ?? now] as const);
  for (const [path, since] of unknownSince) if (now - since > UNKNOWN_FOR_MS) await remove(path).catch(console.error);
  await writeFile(record, JSON.stringify(Object.fromEntries(unknownSince)));
}

async function findOrphans(): Promise<string[]> {
  const db = await database();
  const [tasks, mirrors] = [await entriesOf(join(dataDir(), "tasks")), await entriesOf(join(dataDir(), "mirrors"))];
  const rows = await db.task.findMany({
    where: { id: { in: tasks.map((path) => basename(path)) } },
    select: { id: true },
  });
  const knownTasks = new Set(rows.map(({ id }) => id));
  const knownMirrors = new Set((await allRepositories(db)).map(({ id }) => mirrorFolder(id)));
  return [
    ...tasks.filter((path) => !knownTasks.has(basename(path))),
    ...mirrors.filter((path) => !knownMirrors.has(path)),
  ];
}
