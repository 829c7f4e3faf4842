import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Fault } from "@/lib/domain/reasons";
import { NOTES_REF, readNotes } from "@/workers/git/notes";
import { asUser, unconfigured } from "@/workers/git/places";
import { causeOf, git, type Place, tryGit } from "@/workers/git/run";

/** Someone's repository, as its objects alone. */
export interface Clone {
  place: Place;
  /** The commits whose parents were not fetched. */
  shallow: ReadonlySet<string>;
  /** Each note, by the commit that it is on. */
  notes(): Promise<Map<string, string>>;
  /** The IDs that a range names, with `^` before those that it excludes. */
  resolve(range: string): Promise<string[]>;
}

/**
 * The repository only resolves names. Its objects are read through an empty one, so that no setting, attribute, graft,
 * replacement or merge driver of its own has a say, nothing is fetched, and nothing is written to it.
 */
export async function withClone<Result>(path: string, use: (clone: Clone) => Promise<Result>): Promise<Result> {
  const theirs = asUser(resolve(path));
  const { gitDir, format } = await locate(theirs);
  const scratch = await mkdtemp(join(tmpdir(), "countersign-verify-"));
  try {
    const place = unconfigured(scratch, { GIT_DIR: scratch, GIT_TEMPLATE_DIR: "" });
    await git(place, ["init", "--bare", `--object-format=${format}`]);
    await writeFile(join(scratch, "objects", "info", "alternates"), `${join(gitDir, "objects")}\n`);
    const cut = await readFile(join(gitDir, "shallow"), "utf8").catch(() => "");
    if (cut) await writeFile(join(scratch, "shallow"), cut);
    const notesTip = await git(theirs, ["rev-parse", "--revs-only", NOTES_REF]);
    return await use({
      place,
      shallow: new Set(cut.split("\n").filter(Boolean)),
      notes: () => readNotes(place, notesTip || NOTES_REF),
      resolve: (range) => resolveRange(theirs, place, range, cut !== ""),
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export const UNSHALLOW = 'fetch its history with "git fetch --unshallow"';

async function locate(theirs: Place): Promise<{ gitDir: string; format: string }> {
  const path = theirs.cwd;
  if (!existsSync(path)) throw new Fault("input.repository", `There is no folder ${path}; give a clone with --repo.`);
  const found = await tryGit(theirs, [
    "rev-parse",
    "--show-object-format",
    "--path-format=absolute",
    "--git-common-dir",
  ]);
  const [format = "", gitDir = ""] = found.stdout.toString().split("\n");
  if (found.exitCode === 0) return { gitDir, format };
  throw new Fault("input.repository", `Git cannot read ${path} (${causeOf(found.stderr)}); give a clone with --repo.`);
}

async function resolveRange(theirs: Place, ours: Place, range: string, isShallow: boolean): Promise<string[]> {
  const parsed = range.startsWith("-") ? null : await tryGit(theirs, ["rev-parse", range, "--"]);
  const ids = parsed?.exitCode === 0 ? parsed.stdout.toString().split("\n").slice(0, -2) : [];
  // Given a tree, git would list no commits, which would pass.
  const input = ids.map((id) => `${id.replace("^", "")}^{commit}\n`).join("");
  const areCommits = !(await git(ours, ["cat-file", "--batch-check"], { input })).includes(" missing");
  if (areCommits && ids.some((id) => !id.startsWith("^"))) return ids;
  const fix = isShallow ? `it is a shallow clone, so ${UNSHALLOW}` : "give one such as origin/main..HEAD";
  throw new Fault("input.range", `"${range}" is not a range of commits in ${theirs.cwd}; ${fix}.`);
}
