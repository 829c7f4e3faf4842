import { Gauge, Registry } from "prom-client";
import { dayOf } from "@/lib/domain/supervision/budget";
import { STATE_NAMES, turnOf } from "@/lib/domain/task/states";
import { database } from "@/lib/store/database";
import { openJobs } from "@/lib/store/jobs";
import { listRunners } from "./runner";

type Sample = [labels: Record<string, string>, value: number];

/** In Prometheus's text format. All of it is read from the database, so every web process gives the same answer. */
export async function metrics(): Promise<{ text: string; type: string }> {
  const registry = new Registry();
  const families = { ...(await ofTasks()), ...(await ofRunners()) };
  for (const [name, [help, samples]] of Object.entries(families)) {
    const labelNames = Object.keys(samples[0]?.[0] ?? {});
    if (samples.length === 0) continue;
    const gauge = new Gauge({ name: `countersign_${name}`, help, labelNames, registers: [registry] });
    for (const [labels, value] of samples) gauge.set(labels, value);
  }
  return { text: await registry.metrics(), type: registry.contentType };
}

async function ofTasks(): Promise<Record<string, [help: string, Sample[]]>> {
  const db = await database();
  const [repositories, groups, spending] = await Promise.all([
    db.repository.findMany({ select: { id: true, name: true } }),
    db.task.groupBy({ by: ["repositoryId", "state"], _count: true, _min: { stateSince: true } }),
    db.spending.findMany({ where: { day: dayOf(new Date().toISOString()) } }),
  ]);
  // With the zeros, so that a series does not vanish when its last task moves on.
  const cells = repositories.flatMap(({ id, name }) => {
    const own = groups.filter(({ repositoryId }) => repositoryId === id);
    return STATE_NAMES.map((state) => ({
      labels: { repository: name, state, turn: turnOf(state) },
      group: own.find((group) => group.state === state),
    }));
  });
  const secondsSince = (at?: Date | null): number => (at ? (Date.now() - at.getTime()) / 1000 : 0);
  const today = (measure: "tokens" | "cost"): Sample[] =>
    repositories.map(({ id, name }) => [
      { repository: name },
      spending.find(({ repositoryId }) => repositoryId === id)?.[measure] ?? 0,
    ]);
  return {
    tasks: ["Tasks in each state.", cells.map(({ labels, group }) => [labels, group?._count ?? 0])],
    longest_wait_seconds: [
      "The longest that an open task has been in its state.",
      cells
        .filter(({ labels }) => labels.turn !== "final")
        .map(({ labels, group }) => [labels, secondsSince(group?._min.stateSince)]),
    ],
    tokens_today: ["Tokens that agents have used since midnight, UTC.", today("tokens")],
    cost_today: ["What agents say that they have cost since midnight, UTC.", today("cost")],
  };
}

async function ofRunners(): Promise<Record<string, [help: string, Sample[]]>> {
  const { delivery } = await database();
  const [runners, jobs, due, failed] = await Promise.all([
    listRunners(),
    openJobs(),
    delivery.count({ where: { dueAt: { not: null } } }),
    delivery.count({ where: { dueAt: null, lastError: { not: null } } }),
  ]);
  const each = (value: (runner: (typeof runners)[number]) => unknown): Sample[] =>
    runners.map((runner) => [{ runner: runner.name }, Number(value(runner) ?? 0)]);
  return {
    runner_up: ["1 if the runner is online and can work.", each(({ online, problem }) => online && !problem)],
    runner_slots: ["How many builds the runner runs at once.", each(({ slots }) => slots)],
    jobs: ["Jobs that are running or waiting.", [[{}, jobs.length]]],
    notifications: [
      "Notifications that are not sent yet, or were given up.",
      [
        [{ status: "pending" }, due],
        [{ status: "failed" }, failed],
      ],
    ],
  };
}
