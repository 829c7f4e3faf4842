import { expect, test } from "vitest";
import { useTeam } from "../testing/team";

const team = useTeam();

test("D2: while four agents each log 1,000 lines a second, approvals and aborts succeed and no line is lost", async () => {
  const { admin, installation } = team;
  const waiting = await Promise.all([team.request(), team.request(), team.request()]);
  await Promise.all(waiting.map((id) => admin.settled(id)));
  const flooding = await Promise.all([1, 2, 3, 4].map(() => team.request({ planner: [{ steps: [{ flood: 1000 }] }] })));
  await Promise.all(flooding.map((id) => admin.heard(id, /Line 2000 /)));

  const times: number[] = [];
  const decide = async (id, gate) => {
    const card = await admin.card(id, gate);
    const start = performance.now();
    expect((await admin.decideOn(card)).status).toBe(200);
    times.push(Math.round(performance.now() - start));
  };
  for (const id of waiting) {
    await decide(id, "proposal");
    await decide(id, "abort");
  }
  for (const id of flooding) await decide(id, "abort");
  console.info(`Decisions under load took ${times.join(", ")} ms.`);

  for (const id of [...waiting, ...flooding]) expect((await admin.settled(id)).state).toBe("ABORTED");
  for (const id of flooding) {
    const numbers = [...(await admin.activity(id)).matchAll(/Line (\d+) /g)].map((match) => Number(match[1]));
    expect(numbers.length).toBeGreaterThanOrEqual(2000);
    expect(numbers.find((number, at) => number !== at + 1)).toBeUndefined();
  }
  expect(installation.output()).not.toMatch(/error|locked|busy/i);
});
