import type { Offers } from "@/lib/domain/onboarding/offers";
import type { Trial } from "@/lib/domain/onboarding/trial";
import { Fault, type Reason } from "@/lib/domain/reasons";
import { type Overrides, resolveSettings, type Settings } from "@/lib/domain/settings";
import type { Detected } from "@/lib/domain/toolchain";
import type { Transaction } from "./database";
import type { Repository as Row } from "./generated/sqlite/client";

export interface Repository {
  id: string;
  name: string;
  path: string;
  /** The name of the runner that serves it; null until one has taken it. */
  runner: string | null;
  sample: boolean;
  overrides: Overrides;
  /** With the tree that the build was asked on, and its tracked secret files. Null until the worker has asked. */
  detected: (Detected & { tree: string; secretFiles: string[]; offers?: Offers }) | null;
  /** Why the last inspection failed. It has offers too, since a missing input may be the cause. */
  problem: (Reason & { detail?: string; offers?: Offers }) | null;
  trial: Trial | null;
}

export async function loadRepository(db: Transaction, where: { id: string } | { name: string }): Promise<Repository> {
  const row = await db.repository.findUnique({ where });
  if (row) return parse(row);
  throw new Fault("missing.repository", `There is no repository ${Object.values(where)}; an admin can add it.`);
}

export async function allRepositories(db: Transaction): Promise<Repository[]> {
  return (await db.repository.findMany({ orderBy: { name: "asc" } })).map(parse);
}

/** Null until the repository has been inspected. */
export function settingsOf({ overrides, detected }: Repository): Settings | null {
  const { targetBranch } = overrides;
  return detected && targetBranch ? resolveSettings({ ...overrides, targetBranch }, detected) : null;
}

function parse({ id, name, path, runner, sample, overrides, detected, problem, trial }: Row): Repository {
  const json = { overrides: JSON.parse(overrides), detected: JSON.parse(detected ?? "null") };
  return {
    id,
    name,
    path,
    runner,
    sample,
    ...json,
    problem: JSON.parse(problem ?? "null"),
    trial: JSON.parse(trial ?? "null"),
  };
}
