import type { ActivityEntry } from "@/lib/domain/activity";
import type { Offers } from "@/lib/domain/onboarding/offers";
import type { Trial } from "@/lib/domain/onboarding/trial";
import type { Settings } from "@/lib/domain/settings";
import { database } from "@/lib/store/database";
import { allRepositories, loadRepository, type Repository, settingsOf } from "@/lib/store/repositories";

const LOG_CHUNKS = 100;
const LOG_CHARACTERS = 20_000;

export interface RepositoryView extends Omit<Repository, "id" | "trial"> {
  status: "checking" | "problem" | "ready";
  /** What holds now: the overrides on top of what was detected. */
  settings: Settings | null;
  baseline: Trial["state"] | null;
}

/** For admins alone, since it names files that git ignores. */
export interface Setup {
  id: string;
  repository: RepositoryView;
  offers: Offers | undefined;
  trial: Trial | null;
}

export async function listRepositories(): Promise<RepositoryView[]> {
  return (await allRepositories(await database())).map(viewOf);
}

export async function getRepository(name: string): Promise<RepositoryView> {
  return viewOf(await loadRepository(await database(), { name }));
}

export async function getSetup(name: string): Promise<Setup> {
  const repository = await loadRepository(await database(), { name });
  const { id, problem, detected, trial } = repository;
  return { id, repository: viewOf(repository), offers: problem?.offers ?? detected?.offers, trial };
}

/** The end of what the latest inspection or baseline has printed. */
export async function readRepositoryLog(name: string): Promise<{ text: string }> {
  const db = await database();
  const { id } = await loadRepository(db, { name });
  const chunks = await db.logChunk.findMany({ where: { taskId: id }, orderBy: { id: "desc" }, take: LOG_CHUNKS });
  const entries = chunks.reverse().flatMap((chunk): ActivityEntry[] => JSON.parse(chunk.entries));
  const output = entries.filter(({ kind }) => kind === "output").map(({ text }) => text);
  return { text: output.join("").slice(-LOG_CHARACTERS) };
}

function viewOf(repository: Repository): RepositoryView {
  const { name, path, runner, sample, overrides, trial } = repository;
  const settings = settingsOf(repository);
  const problem = repository.problem && { ...repository.problem, offers: undefined };
  const detected = repository.detected && { ...repository.detected, offers: undefined };
  const status = problem ? "problem" : settings ? "ready" : "checking";
  return { name, path, runner, sample, status, problem, settings, overrides, detected, baseline: trial?.state ?? null };
}
