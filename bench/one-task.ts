import { startInstallation } from "@/e2e/testing/installation";
import type { Person } from "@/e2e/testing/person";
import { recordRed, type Story, submit, tell } from "@/e2e/testing/stories";

/** In the shape that the peer's own benchmark prints. */
export interface Timing {
  toAcceptanceMs: number;
  toLandedMs: number;
  builds: number;
}

/** The task that the peer's benchmark gives its agent. */
export const CLAMP: Story = {
  proposal: { title: "Clamp negatives", targetTests: [{ task: "testDebugUnitTest", filter: "*ClampTest" }] },
  coder: [
    {
      write: "src/test/java/demo/ClampTest.java",
      text: "package demo;\npublic class ClampTest {\n  @org.junit.Test public void clampsToZero() { org.junit.Assert.assertEquals(0, Calc.clamp(-5)); }\n}\n",
    },
    recordRed("expected:<0>"),
    { replace: "src/main/java/demo/Calc.java", from: "return x;", to: "return Math.max(0, x);" },
    submit(),
  ],
};

/** Lands the same change again and again through the public API, with the sandbox on and the scripted agent. */
export async function timeTasks(runs: number, { from, story }: { from?: string; story?: Story }): Promise<Timing[]> {
  const installation = await startInstallation();
  try {
    const admin = await installation.person();
    const toolchain = { kind: "gradle", test: ["testDebugUnitTest"], assemble: ["assembleDebug"] };
    const repository = await installation.addRepository("bench", from ? { from, settings: { toolchain } } : {});
    const start = await repository.git("rev-parse", "HEAD");
    const timings: Timing[] = [];
    for (let run = 0; run <= runs; run++) {
      const id = await tell(installation, admin, repository.name, story);
      await admin.settled(id);
      await admin.decide(id, "proposal");
      const toAcceptanceMs = await timeGate(admin, id, "contract", "AWAITING_HUMAN");
      const toLandedMs = await timeGate(admin, id, "acceptance", "COMPLETED");
      const builds = (await admin.activity(id, "build")).match(/^Build: /gm)?.length ?? 0;
      timings.push({ toAcceptanceMs, toLandedMs, builds });
      await repository.git("reset", "--hard", start);
    }
    return timings.slice(1);
  } finally {
    await installation.stop();
  }
}

/** From sending the decision to the moment at which the task entered `state`, which polling does not blur. */
async function timeGate(person: Person, id: string, gate: string, state: string): Promise<number> {
  const card = await person.card(id, gate);
  const sent = Date.now();
  await person.decideOn(card);
  const task = await person.settled(id);
  if (task.state !== state) throw new Error(`The task is ${task.state}: ${task.reason?.message}`);
  return Date.parse(task.stateSince) - sent;
}
