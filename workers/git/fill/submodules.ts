import { GITLINK } from "@/lib/domain/changes";
import { Fault } from "@/lib/domain/reasons";
import { fetchInto, type Mirror } from "../mirror";
import { inMirror } from "../places";
import { fields, tryGit } from "../run";
import { type Origin, submoduleOf } from "./origin";
import type { Row } from "./rows";

export interface Submodule {
  path: string;
  tree: string;
  origin: Origin;
}

/** Those that the user has initialised, copied from their clones into the mirror. Nothing is downloaded. */
export async function submodulesIn(mirror: Mirror, rows: Row[], parent: Origin): Promise<Submodule[]> {
  const gitlinks = rows.filter(({ mode }) => mode === GITLINK);
  const names = gitlinks.length > 0 ? await namesByPath(mirror, rows) : undefined;
  const found: Submodule[] = [];
  for (const { path, oid } of gitlinks) {
    const origin = await submoduleOf(parent, path, names?.get(path));
    if (origin) found.push({ path, origin, tree: await treeOf(mirror, origin, oid) });
  }
  return found;
}

async function treeOf(mirror: Mirror, { gitDir, folder }: Origin, commit: string): Promise<string> {
  const ref = `refs/filled/${commit}`;
  const held = async (): Promise<string> =>
    (await tryGit(inMirror(mirror), ["rev-parse", "--verify", "--quiet", `${ref}^{tree}`])).stdout.toString().trim();
  const tree = await held();
  if (tree) return tree;
  const { exitCode, stderr } = await fetchInto(mirror, gitDir, commit, ref);
  if (exitCode === 0) return held();
  const fix = 'run "git submodule update --init --recursive" on the target branch, then retry';
  throw new Fault("setup.submodule", `The submodule ${folder} lacks the commit ${commit}; ${fix}.`, stderr);
}

async function namesByPath(mirror: Mirror, rows: Row[]): Promise<Map<string, string>> {
  const file = rows.find(({ path }) => path === ".gitmodules");
  const args = ["config", "-z", `--blob=${file?.oid}`, "--get-regexp", "^submodule\\..*\\.path$"];
  const settings = file ? fields((await tryGit(inMirror(mirror), args)).stdout) : [];
  const pairs = settings.map((setting) => /^submodule\.(.*)\.path\n(.*)/s.exec(setting) ?? []);
  return new Map(pairs.map(([, name = "", path = ""]) => [path, name]));
}
