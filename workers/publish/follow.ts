import { setTimeout as delay } from "node:timers/promises";
import { databaseUrl } from "@/lib/config/environment";
import { type Code, isFault } from "@/lib/domain/reasons";
import { publishedTasks } from "@/lib/queries/publication";
import { getTask } from "@/lib/queries/task";
import { onRing } from "@/lib/store/bell";
import { database } from "@/lib/store/database";
import { loadRepository } from "@/lib/store/repositories";
import type { Answers } from "@/workers/forges/transport";
import { inTurn } from "@/workers/runner/locks";
import type { Runner } from "@/workers/runner/runner";
import { openProject } from "@/workers/steps/project";
import { Step } from "@/workers/steps/step";
import { look } from "./look";

/** While nothing changes, each pause is this much longer, up to `SLOWEST` times the first. */
const SLOWING = 1.25;
const SLOWEST = 10;

/** These pass by themselves, so they are shown and waited out. */
const PASSING: Code[] = [
  "limit.forge_rate",
  "limit.remote_rate",
  "limit.remote_time",
  "setup.forge_unreachable",
  "setup.remote_unreachable",
];

/** Each task that is being followed, with the means to end that. */
const following = new Map<string, AbortController>();

/** A published task holds no job, since it may wait for weeks. The database knows them, so a restart loses none. */
export function resumeFollowing(runner: Runner): void {
  const resume = async (): Promise<void> => {
    for (const { id, repository } of await publishedTasks([...following.keys()])) {
      if (runner.serves(repository) && !following.has(id)) follow(runner, id);
    }
  };
  const wake = (): void => void resume().catch(console.error);
  wake();
  // Only where there are several runners can a repository become this one's later.
  if (databaseUrl()) runner.shutdown.addEventListener("abort", onRing(wake));
}

/** Polls until the task is merged, closed or given up. A second call starts afresh. */
export function follow(runner: Runner, id: string): void {
  following.get(id)?.abort();
  const own = new AbortController();
  following.set(id, own);
  void poll(runner, id, own.signal).finally(() => following.get(id) === own && following.delete(id));
}

async function poll(runner: Runner, id: string, signal: AbortSignal): Promise<void> {
  const answers: Answers = new Map();
  for (let slowness = 1; !signal.aborted && !runner.shutdown.aborted; ) {
    const outcome = await lookOnce(runner, id, answers).catch(console.error);
    if (outcome === "ended") return;
    slowness = outcome === "changed" ? 1 : Math.min(slowness * SLOWING, SLOWEST);
    await delay(runner.config.remotes.pollSeconds * 1000 * slowness, null, { signal, ref: false }).catch(() => {});
  }
}

async function lookOnce(runner: Runner, id: string, answers: Answers): Promise<"ended" | "changed" | "same"> {
  const repository = await loadRepository(await database(), { id: (await getTask(id)).repository.id });
  if (!runner.serves(repository)) return "ended";
  // One at a time, since forges also limit how many requests come at once.
  return inTurn(`follow ${repository.id}`, async () => {
    const task = await getTask(id);
    if (task.publication?.stage !== "published" || task.stop) return "ended";
    const step = new Step(runner, task, runner.shutdown);
    try {
      await look(await openProject(step), answers);
      if (!step.isOver) await step.waitsFor(null);
    } catch (error) {
      await setBack(step, error);
    }
    return step.isOver ? "ended" : step.task === task ? "same" : "changed";
  });
}

function setBack(step: Step, error: unknown): Promise<void> {
  if (!isFault(error) || !PASSING.includes(error.code)) return step.fail(error);
  return step.waitsFor(`${error.message.replace(/; [^;]*$/, "")}; the runner keeps looking.`);
}
