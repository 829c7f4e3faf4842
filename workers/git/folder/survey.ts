import { Fault } from "@/lib/domain/reasons";
import { fields, gitFault, type Place, tryGit } from "../run";
import { type BytePath, entriesOf, type Found, isBuildState, type Layout, pathList, readable } from "./listing";

/**
 * The files and symlinks that belong in a snapshot: those that are tracked, or not ignored. Git is not left to find
 * them, because it would look into nested repositories and would wait for ever on a `.gitignore` that is a FIFO.
 */
export async function survey(place: Place, layout: Layout): Promise<Set<BytePath>> {
  const files = new Set<BytePath>();
  let untracked: Found[] = [];

  async function take({ path, kind }: Pick<Found, "path" | "kind">): Promise<void> {
    if (kind === "file" || kind === "symlink") files.add(path);
    if (kind !== "folder") return;
    const entries = await contentsOf(place.cwd, path);
    entries.forEach(refuseTrap);
    if (layout.get(path) === "gitlink") return;
    const folders: Found[] = [];
    for (const found of entries) {
      if (!isTracked(found, layout)) untracked.push(found);
      else if (found.kind === "folder") folders.push(found);
      else if (found.kind !== "special") files.add(found.path);
    }
    await Promise.all(folders.map(take));
  }

  await take({ path: "", kind: "folder" });
  // One level at a time, so that an ignored folder is never entered.
  while (untracked.length > 0) {
    const level = untracked.filter((found) => !isBuildState(found, layout));
    untracked = [];
    await Promise.all((await notIgnored(place, level)).map(take));
  }
  return files;
}

async function contentsOf(root: string, folder: BytePath): Promise<Found[]> {
  const entries = await entriesOf(root, folder).catch((error: NodeJS.ErrnoException) => {
    const fix = "make it readable and stop whatever is changing it";
    throw new Fault(
      "scope.unreadable",
      `The folder ${readable(folder) || root} cannot be read (${error.code}); ${fix}.`,
    );
  });
  return entries.filter(({ path }) => path !== ".git");
}

function isTracked({ path, kind }: Found, layout: Layout): boolean {
  const expected = layout.get(path);
  return expected === "gitlink" || (expected !== undefined && (expected === "folder") === (kind === "folder"));
}

function refuseTrap({ path, name, kind }: Found): void {
  if (name === ".git") {
    throw new Fault("scope.nested_repository", `${readable(path)} makes a repository inside this one; remove it.`);
  }
  if (kind === "special" && (name === ".gitignore" || name === ".gitattributes")) {
    throw new Fault("scope.special_file", `${readable(path)} is a pipe, socket or device, not a file; remove it.`);
  }
}

async function notIgnored(place: Place, entries: Found[]): Promise<Found[]> {
  // "./" keeps a leading colon from being read as pathspec magic.
  const input = pathList(entries.map(({ path }) => `./${path}`));
  const outcome = await tryGit(place, ["check-ignore", "--no-index", "-z", "--stdin"], { input });
  if (outcome.exitCode !== 0 && outcome.exitCode !== 1) throw gitFault(place, "check-ignore", outcome);
  const ignored = new Set(fields(outcome.stdout, "latin1"));
  return entries.filter(({ path }) => !ignored.has(`./${path}`));
}
