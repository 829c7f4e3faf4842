import { join } from "node:path";
import type { BuildPlan, Run } from "@/lib/domain/proof/run";
import { Fault } from "@/lib/domain/reasons";
import { gradleTaskSchema } from "@/lib/domain/toolchain";
import type { Bench } from "../driver";
import { writeInside } from "../files";
import { deviceResults } from "./android/results";
import { eventSchema } from "./events";
import { invoke, readEvents } from "./invoke";
import { outcomeOf } from "./outcome";
import { testResults } from "./test-results";

export async function build(bench: Bench, plan: BuildPlan): Promise<Run> {
  const started = performance.now();
  const tasks = [...new Set([...plan.focused.map(({ task }) => task), ...plan.tasks])];
  const odd = tasks.find((task) => !gradleTaskSchema.safeParse(task).success);
  if (odd !== undefined) throw new Fault("input.invalid", `${JSON.stringify(odd)} is not the name of a Gradle task.`);
  // The init script applies the filters: with `--tests`, a filter on `:app:test` would also narrow a whole `test`.
  await writeInside(bench.place.home, "plan.json", JSON.stringify(plan));
  const { code, output, deniedHosts, typed } = await invoke(bench, ["--continue", ...tasks]);
  const events = await readEvents(join(bench.place.home, "report.jsonl"), eventSchema);
  const died = events.flatMap((event) => (event?.kind === "died" ? [event.task] : []));
  const failed = events.flatMap((event) => (event?.kind === "failed" ? [event.task] : []));
  const device = await deviceResults(bench.place.tree, events);
  const notes = [...died.map((task) => `A test process of ${task} exited before its tests had finished.`), device.fault]
    .map((note) => (note ? `\n${note}\n` : ""))
    .join("");
  if (notes) bench.job.onOutput(notes);
  return {
    command: [...typed, "--continue", ...typedArguments(tasks, plan)],
    outcome: code === null && bench.deadline.aborted ? "timed-out" : outcomeOf(code, events, device),
    failedTasks: [...new Set([...failed, ...died])],
    tests: [...testResults(events.filter((event) => event?.kind === "test")), ...device.tests],
    output: output + notes,
    deniedHosts,
    durationMs: Math.round(performance.now() - started),
  };
}

function typedArguments(tasks: string[], plan: BuildPlan): string[] {
  const runsWhole = (task: string): boolean => plan.tasks.some((whole) => task === whole || task.endsWith(`:${whole}`));
  const filtersOf = (task: string): string[] =>
    plan.focused.flatMap((target) => (target.task === task ? ["--tests", target.filter] : []));
  return tasks.flatMap((task) =>
    runsWhole(task) ? plan.tasks.filter((whole) => whole === task) : [task, ...filtersOf(task)],
  );
}
