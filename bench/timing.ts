import { join } from "node:path";
import { execa } from "execa";
import type { Installation } from "@/e2e/testing/installation";
import type { Person } from "@/e2e/testing/person";
import { type Story, tell } from "@/e2e/testing/stories";
import { median, type Options, repeat } from "./figures";

/** In the shape that the peer's own benchmark prints. */
interface Run {
  toAcceptanceMs: number;
  toLandedMs: number;
  builds: number;
}

export interface Timing extends Run {
  totalMs: number;
}

export interface Rig {
  installation: Installation;
  admin: Person;
  repository: Awaited<ReturnType<Installation["addRepository"]>>;
}

/** Lands the same change again and again through the public API, with the sandbox on and the scripted agent. */
export async function timeTask(rig: Rig, story: Story, runs: number): Promise<Timing> {
  const { admin, repository } = rig;
  const start = await repository.git("rev-parse", "HEAD");
  const run = async (): Promise<Run> => {
    const id = await upToContract(rig, story);
    const toAcceptanceMs = await timeGate(admin, id, "contract", "AWAITING_HUMAN");
    const toLandedMs = await timeGate(admin, id, "acceptance", "COMPLETED");
    const builds = (await admin.activity(id, "build")).match(/^Build: /gm)?.length ?? 0;
    await repository.git("reset", "--hard", start);
    return { toAcceptanceMs, toLandedMs, builds };
  };
  return medians(await repeat(runs, 1, run));
}

export async function timePeer({ peer, runs }: Options, env = {}): Promise<Timing | undefined> {
  if (!peer) return undefined;
  const { stdout } = await execa("bash", [join(peer, "bench"), String(runs)], { env, lines: true, stderr: "inherit" });
  return medians(stdout.map((line) => JSON.parse(line)));
}

export async function upToContract({ installation, admin, repository }: Rig, story: Story): Promise<string> {
  const id = await tell(installation, admin, repository.name, story);
  await admin.settled(id);
  await admin.decide(id, "proposal");
  return id;
}

/** From sending the decision to the moment at which the task entered `state`, which polling does not blur. */
export async function timeGate(person: Person, id: string, gate: string, state: string): Promise<number> {
  const card = await person.card(id, gate);
  const sent = Date.now();
  await person.decideOn(card);
  const task = await person.settled(id);
  if (task.state !== state) throw new Error(`The task is ${task.state}: ${task.reason?.message}`);
  return Date.parse(task.stateSince) - sent;
}

function medians(runs: Run[]): Timing {
  const of = (measure: (run: Run) => number): number => median(runs.map(measure));
  return {
    toAcceptanceMs: of((run) => run.toAcceptanceMs),
    toLandedMs: of((run) => run.toLandedMs),
    totalMs: of((run) => run.toAcceptanceMs + run.toLandedMs),
    builds: of((run) => run.builds),
  };
}
