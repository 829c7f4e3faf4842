import { basename, dirname, relative } from "node:path";
import { isBuildFile } from "@/lib/domain/contract/protected";
import { hashOf } from "@/lib/domain/hash";
import { commandsOf } from "@/lib/domain/toolchain";
import { recreate } from "../../files";
import { fingerprint } from "../programs";
import type { Session } from "../session";
import { type Entries, markOf, walk } from "../walk";
import { ABSENT, digestsIn, type Inputs, watch } from "./inputs";
import { type Installation, putBack, takeOut } from "./store";

/** Calls `use` with the project's dependencies in place. Gives null if setup fails. */
export async function withSetup<T>(session: Session, use: () => Promise<T>): Promise<T | null> {
  const { place, job } = session.bench;
  const { toolchain } = session;
  const { setup, preset } = toolchain;
  if (commandsOf(setup).length === 0) return use();
  const folders = [place.tree, place.home].map((folder) => basename(folder));
  const paths = [...(await walk(place.root, folders)).keys()];
  const inTree = paths.filter((path) => `${path}/`.startsWith(`${folders[0]}/`));
  // Python installs a link to the sources, so it lists folders only to find packages.
  const digest = digestsIn(place.root, preset === "pytest");
  // A program that looks for a file and finds none leaves no trace, so a new build file must count by its name.
  const buildFiles = inTree.filter((path) => isBuildFile(relative(folders[0] ?? "", path))).sort();
  const key = hashOf({ setup, buildFiles, copied: job.copyFiles, programs: await fingerprint({ ...job, toolchain }) });

  let installation = await takeOut(place, key, digest);
  if (!installation) {
    const { before, used } = await watch(place.root, inTree, digest);
    if ((await session.run(commandsOf(setup), { isSetup: true })) !== 0) return null;
    const inputs = used();
    await recreate(session.temporary);
    const after = await walk(place.root, folders);
    installation = installationOf(new Set(paths), before, after, { key, inputs });
  }
  const result = await use();
  if (installation) await putBack(place, installation);
  return result;
}

/** Null if setup removed a file of the tree, which storing could not repeat. */
function installationOf(
  old: Set<string>,
  watched: Entries,
  after: Entries,
  { key, inputs }: { key: string; inputs: Inputs },
): Installation | null {
  const changed = new Set<string>();
  for (const [path, before] of watched) {
    const found = after.get(path);
    if (!found || found.isDirectory() !== before.isDirectory()) return null;
    if (!found.isDirectory() && markOf(found) !== markOf(before)) changed.add(path);
  }
  const ours = [...after].filter(([path]) => !old.has(path) || changed.has(path));
  const made = ours.map(([path]) => path).filter((path) => old.has(dirname(path)));
  return {
    key,
    inputs: { ...Object.fromEntries(made.map((path) => [path, ABSENT])), ...inputs },
    made,
    marks: Object.fromEntries(ours.map(([path, found]) => [path, markOf(found)])),
  };
}
