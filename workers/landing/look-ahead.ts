import { byUrgency } from "@/lib/domain/schedule/schedule";
import type { Task } from "@/lib/domain/task/task";
import { awaitingAcceptance } from "@/lib/queries/schedule";
import { database } from "@/lib/store/database";
import { allRepositories } from "@/lib/store/repositories";
import type { Runner } from "@/workers/runner/runner";
import { openProject, tipOf } from "@/workers/steps/project";
import { whileIdle } from "@/workers/steps/running";
import { implied, Step } from "@/workers/steps/step";
import { proveReplayed, replay } from "./follow";

/** Nothing tells us when a person moves the target. */
const LOOK_EVERY_MS = 60_000;

/** While the runner is idle, builds each repository's next task on the target's tip, so that accepting it finds the gate run. */
export function lookAhead(runner: Runner): Promise<void> {
  const checked = new Map<string, string>();
  return whileIdle(LOOK_EVERY_MS, runner.shutdown, async () => {
    for (const repository of await allRepositories(await database())) {
      const waiting = runner.serves(repository) ? await awaitingAcceptance(repository.id) : [];
      const [next] = waiting.filter(({ profile }) => profile !== "read").sort(byUrgency);
      if (next) await check(runner, next, checked);
    }
  });
}

async function check(runner: Runner, task: Task, checked: Map<string, string>): Promise<void> {
  const step = new Step(runner, task, runner.shutdown);
  const [base, sealed] = [implied(task.base, "base"), implied(task.sealed, "sealed work")];
  try {
    const project = await openProject(step);
    const tip = await tipOf(project);
    const pair = `${sealed.tree} ${tip.tree}`;
    if (tip.tree === base.tree || checked.get(task.repository.id) === pair) return;
    checked.set(task.repository.id, pair);
    const replayed = await replay(project, base, sealed, tip);
    if (!replayed.sameDiff) return;
    step.log.add("build", { kind: "tool", text: `${tip.branch} has moved, so the change is checked on its new tip.` });
    await proveReplayed(project, replayed);
  } catch {
    // Landing meets the same fault, and says what it is.
  } finally {
    await step.log.flush();
  }
}
