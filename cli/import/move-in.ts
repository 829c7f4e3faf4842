import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { requireUser, toPerson } from "@/lib/auth/users";
import { addRepository, changeRepository } from "@/lib/commands/people/configure-repository";
import { importTask } from "@/lib/commands/people/import-task";
import { mergeSettings, settingsFrom } from "@/lib/domain/import/config";
import { contractFrom } from "@/lib/domain/import/contract";
import type { Person } from "@/lib/domain/people";
import { Fault, isFault } from "@/lib/domain/reasons";
import type { Overrides } from "@/lib/domain/settings";
import { database } from "@/lib/store/database";
import { allRepositories, loadRepository } from "@/lib/store/repositories";
import { inspectRepository } from "@/workers/git/inspect";
import { CONFIG, contractFiles, inboxOf, landedIds, readJson, readPlan } from "./files";
import type { Report } from "./report";

const OPERATOR = { role: "admin" } as const;

export interface ImportOptions {
  repo?: string;
  user?: string;
  all?: boolean;
}

export async function moveIn(given: string, options: ImportOptions): Promise<Report> {
  const { path: root, targetBranch } = await inspectRepository(given);
  const [hasConfig, files] = [existsSync(join(root, CONFIG)), contractFiles(root)];
  if (!hasConfig && files.length === 0) {
    throw new Fault("missing.import", `${root} has neither ${CONFIG} nor a contract in automation/tasks.`);
  }
  const by = await requester(options.user);
  const { name: repo, overrides } = await repositoryFor(root, targetBranch, options.repo);
  const landed = options.all ? new Set() : await landedIds(root, overrides.targetBranch ?? targetBranch);
  const report: Report = { repo, settings: {}, kept: [], tasks: [], landed: [], leftOut: [], failures: [] };

  async function importConfig(): Promise<void> {
    const { settings, leftOut } = settingsFrom(readJson(root, CONFIG), CONFIG);
    const merged = mergeSettings(settings, overrides);
    if (!isDeepStrictEqual(merged, overrides)) await changeRepository(OPERATOR, repo, { settings: merged });
    for (const [name, value] of Object.entries(settings)) {
      const holds = name === "protectedPaths" || isDeepStrictEqual(value, merged[name as keyof Overrides]);
      if (holds) report.settings[name] = value;
      else report.kept.push(name);
    }
    report.leftOut.push(...leftOut.map((one) => ({ file: CONFIG, ...one })));
  }

  async function importContract(file: string): Promise<void> {
    const json = readJson(root, file);
    if (isOurs(json)) return;
    const { id, planPath, proposal, leftOut } = contractFrom(json, file);
    if (landed.has(id)) return void report.landed.push(id);
    const twin = report.tasks.find((task) => task.id === id);
    if (twin) throw new Fault("conflict.import", `Its id, ${id}, is also that of ${twin.file}; give it its own.`);
    const imported = await importTask(by, { repo, id, proposal, plan: readPlan(root, planPath) });
    report.tasks.push({ file, id, ...imported, proposal });
    report.leftOut.push(...leftOut.map((one) => ({ file, ...one })));
  }

  for (const file of hasConfig ? [CONFIG, ...files] : files) {
    await (file === CONFIG ? importConfig() : importContract(file)).catch((error: NodeJS.ErrnoException) => {
      if (!isFault(error) && error.code !== "EACCES") throw error;
      report.failures.push({ file, message: error.message.replace(`${root}/`, "") });
    });
  }
  const inbox = await inboxOf(root);
  if (inbox)
    report.leftOut.push({ file: inbox, field: "the inbox", why: `request again what still waits in ${inbox}` });
  return report;
}

/** Our own contracts land in the same folder. */
function isOurs(json: unknown): boolean {
  return json instanceof Object && "rules" in json && "profile" in json && !("schemaVersion" in json);
}

async function requester(email?: string): Promise<Person> {
  const db = await database();
  const firstAdmin = { where: { role: "admin", disabledAt: null }, orderBy: { createdAt: "asc" } } as const;
  const account = email ? await requireUser(db, email) : await db.user.findFirst(firstAdmin);
  if (account) return toPerson(account);
  throw new Fault("missing.user", 'Tasks need a requester; name one with --user, or run "countersign user add" first.');
}

async function repositoryFor(
  path: string,
  targetBranch: string,
  named?: string,
): Promise<{ name: string; overrides: Overrides }> {
  const db = await database();
  const known = (await allRepositories(db)).filter((one) => (named ? one.name === named : one.path === path));
  if (known.length > 1) {
    throw new Fault("conflict.repository", `${path} is here under several names; choose one with --repo.`);
  }
  const addition = { name: named ?? basename(path), path, settings: { targetBranch } };
  return known[0] ?? loadRepository(db, await addRepository(OPERATOR, addition));
}
