import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { extname, join, resolve, sep } from "node:path";
import { readJsonFile } from "@/lib/config/json-file";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { textSchema } from "@/lib/domain/text";
import { asUser } from "@/workers/git/places";
import { git } from "@/workers/git/run";

export const CONFIG = "automation/config.json";
const CONTRACTS = "automation/tasks";

export function contractFiles(root: string): string[] {
  const names = existsSync(join(root, CONTRACTS)) ? readdirSync(join(root, CONTRACTS)) : [];
  return names.flatMap((name) => (/^[^.].*\.json$/i.test(name) ? `${CONTRACTS}/${name}` : [])).sort();
}

export function readJson(root: string, file: string): unknown {
  return readJsonFile(checked(root, file));
}

export function readPlan(root: string, file: string): string {
  return parseInput(textSchema(100_000), readFileSync(checked(root, file), "utf8"), file);
}

/** The orchestrator commits a contract with its work, as "Implement TITLE (ID)", so most of a folder is done. */
export async function landedIds(root: string, branch: string): Promise<Set<string>> {
  const subjects = await git(asUser(root), ["log", "--format=%s", "--grep=(TASK-", `refs/heads/${branch}`, "--"]);
  return new Set(subjects.match(/(?<=Implement .* \()TASK-[A-Z0-9-]+(?=\)( \(#\d+\))?$)/gm));
}

/** Contracts that have not started are kept in the git folder, and are no files yet. */
export async function inboxOf(root: string): Promise<string | null> {
  const gitFolder = await git(asUser(root), ["rev-parse", "--git-common-dir"]);
  const inbox = join(gitFolder, "automation-runtime", "inbox", "queue.json");
  return existsSync(resolve(root, inbox)) ? inbox : null;
}

/** What is read is shown to the team and to agents, so a link may not bring in a private file. */
function checked(root: string, file: string): string {
  const refuse = (why: string): Fault => new Fault("input.file", `${file} ${why}.`);
  if (!existsSync(join(root, file))) throw refuse("is missing");
  const path = realpathSync(join(root, file));
  if (!path.startsWith(root + sep) || extname(path) !== extname(file)) {
    throw refuse("is a link to another kind of file, or to one outside the repository");
  }
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > 2 ** 20) throw refuse("is not a file of at most 1 MiB");
  if (!isUtf8(readFileSync(path))) throw refuse("is not UTF-8 text; save it as that");
  return path;
}
