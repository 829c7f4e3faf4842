import { lstat, readdir, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { exclusively } from "./exclusive";
import type { Mirror } from "./mirror";
import { inMirror } from "./places";
import { git, withConfig } from "./run";

const PRUNE_EVERY_MS = 7 * 86_400_000;

export interface Needed {
  /** With all that they reach. IDs that the mirror does not hold are ignored. */
  objects: string[];
  /** Whatever was written since stays too. */
  since: Date;
}

/** For a mirror in which no git is running, so that every lock is one that a kill left. */
export async function clearLocks(gitDir: string): Promise<void> {
  if (!(await lstat(gitDir)).isDirectory()) return;
  const refs = await readdir(join(gitDir, "refs"), { recursive: true }).catch(() => []);
  const locks = [...(await readdir(gitDir)), ...refs.map((name) => join("refs", name))].filter((name) =>
    name.endsWith(".lock"),
  );
  await Promise.all(locks.map((name) => rm(join(gitDir, name), { force: true })));
}

/**
 * At most once a week, drops the objects that nothing needs. `needed` is asked while nobody can open the mirror, and
 * gives null if someone has it open already.
 */
export function pruneMirror(mirror: Mirror, now: number, needed: () => Promise<Needed | null>): Promise<void> {
  const [stamp, keep] = [join(mirror.gitDir, "info", "attributes"), join(mirror.gitDir, "refs", "keep")];
  return exclusively(mirror.gitDir, async () => {
    const last = await stat(stamp).catch(() => null);
    const kept = last && now - last.mtimeMs > PRUNE_EVERY_MS && (await needed());
    if (!kept) return;
    const place = withConfig(inMirror(mirror), { "gc.packRefs": "false", "gc.writeCommitGraph": "false" });
    const input = [...new Set(kept.objects)].map((id) => `${id}\n`).join("");
    const rows = (await git(place, ["cat-file", "--batch-check=%(objectname)"], { input })).split("\n");
    const updates = rows.filter((row) => /^[\da-f]+$/.test(row)).map((id) => `update refs/keep/${id} ${id}\n`);
    await git(place, ["update-ref", "--stdin"], { input: updates.join("") });
    await git(place, ["gc", "--quiet", "--cruft", `--prune=${kept.since.toISOString()}`]);
    await rm(keep, { recursive: true, force: true });
    await utimes(stamp, new Date(now), new Date(now));
  });
}
