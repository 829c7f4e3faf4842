import { join } from "node:path";
import { startInstallation } from "@/e2e/testing/installation";
import { recordRed, type Story, submit } from "@/e2e/testing/stories";
import { type Figure, type Options, timed } from "./figures";
import { type Rig, type Timing, timeGate, timePeer, timeTask, upToContract } from "./timing";

const TOGETHER = 10;

/** One task, and then ten at once, with real Gradle: on the peer's project if there is a peer, else on the sample. */
export async function tasks(options: Options): Promise<Figure[]> {
  const { one, tenMs } = await timeOurs(options);
  const peer = await timePeer(options);
  return [
    { measure: "Contract approved to landed, ms", value: one.totalMs, against: peer?.totalMs, timesLess: 5 },
    { measure: "Accepted to landed, ms", value: one.toLandedMs, against: peer?.toLandedMs, timesLess: 20 },
    { measure: "Builds", value: one.builds, against: peer?.builds },
    // The peer works on one task at a time.
    { measure: "Ten tasks, all landed, ms", value: tenMs, against: peer && peer.totalMs * TOGETHER, timesLess: 4 },
  ];
}

async function timeOurs({ peer, runs }: Options): Promise<{ one: Timing; tenMs: number }> {
  const installation = await startInstallation();
  try {
    const toolchain = { kind: "gradle", test: ["testDebugUnitTest"], assemble: ["assembleDebug"] };
    const project = peer ? { from: join(peer, "project"), settings: { toolchain } } : {};
    const rig = {
      installation,
      admin: await installation.person(),
      repository: await installation.addRepository("bench", project),
    };
    const task = peer ? "testDebugUnitTest" : "test";
    const one = await timeTask(rig, peer ? clamp("Calc", task) : {}, runs);
    return { one, tenMs: await timeTogether(rig, task) };
  } finally {
    await installation.stop();
  }
}

async function timeTogether(rig: Rig, task: string): Promise<number> {
  const names = Array.from({ length: TOGETHER }, (_, index) => `Calc${index}`);
  const source = (name: string): string =>
    `package demo;\npublic class ${name} {\n  public static int clamp(int x) { return x; }\n}\n`;
  await rig.repository.commit("Add classes", Object.fromEntries(names.map((name) => [productOf(name), source(name)])));
  const ids: string[] = [];
  for (const name of names) ids.push(await upToContract(rig, clamp(name, task)));
  const land = async (id: string): Promise<void> => {
    await timeGate(rig.admin, id, "contract", "AWAITING_HUMAN");
    await timeGate(rig.admin, id, "acceptance", "COMPLETED");
  };
  return timed(() => Promise.all(ids.map(land)));
}

/** The task that the peer's benchmark gives its agent. */
function clamp(name: string, task: string): Story {
  const test = `${name}ClampTest`;
  return {
    proposal: { title: "Clamp negatives", targetTests: [{ task, filter: `*${test}` }] },
    coder: [
      {
        write: `src/test/java/demo/${test}.java`,
        text: `package demo;\npublic class ${test} {\n  @org.junit.Test public void clampsToZero() { org.junit.Assert.assertEquals(0, ${name}.clamp(-5)); }\n}\n`,
      },
      recordRed("expected:<0>"),
      { replace: productOf(name), from: "return x;", to: "return Math.max(0, x);" },
      submit(),
    ],
  };
}

function productOf(name: string): string {
  return `src/main/java/demo/${name}.java`;
}
