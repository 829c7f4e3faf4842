import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileOf, filterFault, takesFiles } from "@/lib/domain/proof/filters";
import type { BuildPlan, Run } from "@/lib/domain/proof/run";
import { Fault } from "@/lib/domain/reasons";
import { type CommandToolchain, commandsOf, FILTER } from "@/lib/domain/toolchain";
import type { Bench } from "../driver";
import { groupCases } from "../junit/group";
import type { JUnitCase } from "../junit/read";
import { explains, type Steps, type Verdict, verdictOn } from "./outcome";
import { awaitReports } from "./reports";
import { Session } from "./session";
import { withSetup } from "./setup/set-up";

type Result = Verdict & { cases: JUnitCase[] };

const FINISHED: Result = { outcome: "finished", failedTasks: [], cases: [] };
const brokenIn = (part: string): Result => ({ outcome: "broken", failedTasks: [part], cases: [] });

export async function build(bench: Bench, toolchain: CommandToolchain, plan: BuildPlan): Promise<Run> {
  const started = performance.now();
  const filters = [...new Set(plan.focused.map(({ filter }) => filter))];
  const fault = filters.map((filter) => filterFault(toolchain, filter)).find(Boolean);
  if (fault) throw new Fault("scope.filter", fault);
  const session = await Session.open(bench, toolchain);
  const result = await withSetup(session, async () => {
    if (plan.tasks.includes("format"))
      return (await session.run(commandsOf(toolchain.format))) === 0 ? FINISHED : brokenIn("format");
    return plan.tasks.length > 0 ? runTests(session, commandsOf(toolchain.test)) : runFocused(session, filters);
  });
  const { outcome, failedTasks, cases } = result ?? brokenIn("setup");
  return {
    command: session.lastCommand,
    outcome: outcome !== "finished" && bench.deadline.aborted ? "timed-out" : outcome,
    failedTasks,
    tests: groupCases(cases),
    output: session.output,
    deniedHosts: [...session.deniedHosts],
    durationMs: Math.round(performance.now() - started),
  };
}

/** A preset takes all the filters at once. Any other command is run once for each. */
async function runFocused(session: Session, filters: string[]): Promise<Result> {
  const { toolchain, bench } = session;
  const commands = commandsOf(toolchain.focused);
  // A file that is not written yet matches no test, where a runner would refuse to start. A build step may still make it.
  const exists = (filter: string): boolean => commands.length > 1 || existsSync(join(bench.place.tree, fileOf(filter)));
  const wanted = takesFiles(toolchain) ? filters.filter(exists) : filters;
  let all = FINISHED;
  for (const batch of toolchain.preset && wanted.length > 0 ? [wanted] : wanted.map((filter) => [filter])) {
    const result = await runTests(session, commands, batch);
    all = { ...result, cases: [...all.cases, ...result.cases] };
    if (result.outcome !== "finished") break;
  }
  return all;
}

async function runTests(session: Session, commands: string[][], filters: string[] = []): Promise<Result> {
  const { toolchain, bench } = session;
  const isFocused = filters.length > 0;
  const fill = (word: string): string[] => (word === FILTER ? filters : [word.split(FILTER).join(filters.join(","))]);
  let steps: Steps = { files: 0, cases: [], code: 0, explained: true };
  // A failing test may be a known one, so the steps after it must still run and pass.
  for (const command of commands) {
    const readReports = await awaitReports(bench.place.tree, toolchain.reports);
    const code = await session.run([command], { fill: isFocused ? fill : undefined, announce: commands.length > 1 });
    const { files, cases, fault } = await readReports();
    const explained = explains(cases, code, toolchain);
    steps = { files: steps.files + files, cases: [...steps.cases, ...cases], fault, code, explained };
    if (fault || !explained) break;
  }
  const verdict = verdictOn({ ...steps, output: session.output, isFocused }, toolchain);
  if (verdict.note) session.say(verdict.note);
  return { ...verdict, cases: steps.cases };
}
