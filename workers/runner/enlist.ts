import { randomUUID } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { join } from "@/lib/commands/runner/join";
import { databaseUrl, dataDir } from "@/lib/config/environment";
import { Fault } from "@/lib/domain/reasons";
import { writeAs } from "@/lib/store/fence";
import { infoOf } from "./heartbeat";
import type { Runner } from "./runner";

/** Takes the runner's name on Postgres. On SQLite the data folder's lock already keeps every other worker out. */
export async function enlist(runner: Runner, onReplaced: (fault: Fault) => void): Promise<void> {
  if (!databaseUrl()) return;
  // Else a worker that is started again by itself would take the name back as soon as its replacement is restarted.
  const mark = joinPath(dataDir(), "replaced");
  if (existsSync(mark)) {
    throw new Fault("setup.replaced", `This runner was replaced or removed; to let it join again, delete ${mark}.`);
  }
  const identity = { name: runner.name, folder: await folderId(), instance: randomUUID() };
  await join(identity, infoOf(runner, null));
  writeAs({
    ...identity,
    onReplaced(fault): void {
      onReplaced(fault);
      writeFileSync(mark, fault.message);
    },
  });
}

/** Host names change, as with each new container, while the mirrors and workspaces stay in the folder. */
async function folderId(): Promise<string> {
  const file = joinPath(dataDir(), "runner-id");
  const kept = await readFile(file, "utf8").catch(() => "");
  if (kept) return kept;
  const made = randomUUID();
  await writeFile(file, made, { flush: true });
  return made;
}
