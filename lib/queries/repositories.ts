import type { Settings } from "@/lib/domain/settings";
import { database } from "@/lib/store/database";
import { allRepositories, loadRepository, type Repository, settingsOf } from "@/lib/store/repositories";

export interface RepositoryView extends Omit<Repository, "id" | "runner"> {
  status: "checking" | "problem" | "ready";
  /** What holds now: the overrides on top of what was detected. */
  settings: Settings | null;
}

export async function listRepositories(): Promise<RepositoryView[]> {
  return (await allRepositories(await database())).map(viewOf);
}

export async function getRepository(name: string): Promise<RepositoryView> {
  return viewOf(await loadRepository(await database(), { name }));
}

function viewOf(repository: Repository): RepositoryView {
  const { name, path, sample, overrides, detected, problem } = repository;
  const settings = settingsOf(repository);
  const status = problem ? "problem" : settings ? "ready" : "checking";
  return { name, path, sample, status, problem, settings, overrides, detected };
}
