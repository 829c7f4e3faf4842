import { databaseUrl } from "@/lib/config/environment";
import { isOnline, type RunnerInfo } from "@/lib/domain/runner";
import { database, type Transaction } from "@/lib/store/database";

export interface RunnerStatus extends RunnerInfo {
  name: string;
  online: boolean;
}

/** Every runner that has reported and was not removed, by name. */
export async function listRunners(db?: Transaction): Promise<RunnerStatus[]> {
  const rows = await (db ?? (await database())).runner.findMany({ orderBy: { name: "asc" } });
  return rows.map((row) => ({ name: row.name, online: isOnline(row, Date.now()), ...JSON.parse(row.info) }));
}

/** Null until a runner has taken the repository. On SQLite the only worker serves them all. */
export async function runnerOf(
  repository: { id: string } | { name: string },
  db?: Transaction,
): Promise<RunnerStatus | null> {
  const runners = await listRunners(db);
  if (!databaseUrl()) return together(runners);
  const where = "id" in repository ? { id: repository.id } : { name: repository.name };
  const row = await (db ?? (await database())).repository.findUnique({ where, select: { runner: true } });
  return runners.find(({ name }) => name === row?.runner) ?? null;
}

/** The runners as one, for what concerns no repository: online if any is, with all their agents. Null if there is none. */
export async function runnerStatus(): Promise<RunnerStatus | null> {
  return together(await listRunners());
}

function together(runners: RunnerStatus[]): RunnerStatus | null {
  const counted = runners.some(({ online }) => online) ? runners.filter(({ online }) => online) : runners;
  const first = counted.find(({ problem }) => !problem) ?? counted[0];
  const agents = new Map(counted.flatMap((runner) => runner.agents).map((agent) => [agent.name, agent]));
  return first ? { ...first, agents: [...agents.values()] } : null;
}
