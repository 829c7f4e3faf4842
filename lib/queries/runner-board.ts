import { databaseUrl } from "@/lib/config/environment";
import { statesWithTurn } from "@/lib/domain/task/states";
import { database } from "@/lib/store/database";
import { listRunners, type RunnerStatus } from "./runner";

export interface Served {
  name: string;
  /** Its tasks in which a machine has the turn. */
  underWay: number;
}

export interface RunnerCard extends RunnerStatus {
  seenAt: string;
  repositories: Served[];
}

/** Each runner with what it serves, and the repositories that no known runner does. */
export async function runnerBoard(): Promise<{ runners: RunnerCard[]; unserved: Served[]; isShared: boolean }> {
  const db = await database();
  const underWay = { select: { tasks: { where: { state: { in: statesWithTurn("machine") } } } } };
  const [statuses, beats, rows] = await Promise.all([
    listRunners(),
    db.runner.findMany({ select: { name: true, seenAt: true } }),
    db.repository.findMany({ orderBy: { name: "asc" }, select: { name: true, runner: true, _count: underWay } }),
  ]);
  const isShared = Boolean(databaseUrl());
  const servedBy = (runner: RunnerStatus | undefined): Served[] =>
    rows
      .filter((row) => statuses.find(({ name }) => !isShared || name === row.runner) === runner)
      .map(({ name, _count }) => ({ name, underWay: _count.tasks }));
  const runners = statuses.map((runner) => ({
    ...runner,
    seenAt: (beats.find(({ name }) => name === runner.name)?.seenAt ?? new Date()).toISOString(),
    repositories: servedBy(runner),
  }));
  return { runners, unserved: servedBy(undefined), isShared };
}
