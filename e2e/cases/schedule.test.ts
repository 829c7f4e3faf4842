import { expect, test } from "vitest";
import { useInstantTeam } from "../testing/instant-team";
import { approvePlanning, startCoding } from "../testing/stories";

const team = useInstantTeam();
const waitOf = async (id, cause) => (await team.admin.until(id, ({ waiting }) => waiting?.includes(cause))).state;
const reschedule = (id, change) => team.admin.send(`/tasks/${id}/schedule`, change, "PATCH");

test("a dependent is planned once its dependency's successor has landed, and holds up nobody else", async () => {
  const { admin } = team;
  const repo = await team.repository("chain");
  const first = await repo.request("First");
  const second = await repo.request("Second", { dependsOn: [first] });
  expect(await waitOf(second, first)).toBe("PLANNING");
  expect((await admin.settled(await repo.request("Free"))).state).toBe("PROPOSAL_REVIEW");

  await admin.settled(first);
  await admin.decide(first, "proposal");
  const { successorId } = await admin.requestChanges(first, "contract", "Narrow it.");
  expect(await waitOf(second, successorId)).toBe("PLANNING");
  expect((await reschedule(successorId, { dependsOn: [second] })).body.error).toEqual({
    code: "input.cycle",
    message: `These would wait for each other: ${successorId} → ${second} → ${successorId}.`,
  });
  await approvePlanning(admin, successorId);
  expect(await admin.prompts(second, "planner")).toEqual([]);

  const { commit } = await admin.decide(successorId, "acceptance");
  expect(await admin.settled(second)).toMatchObject({ state: "PROPOSAL_REVIEW", waiting: null });
  expect((await admin.card(second, "proposal")).baseCommit).toBe(commit);
});

test("an aborted dependency blocks its dependent until a person takes it out", async () => {
  const { admin } = team;
  const repo = await team.repository("broken");
  const first = await repo.request("First");
  const second = await repo.request("Second", { dependsOn: [first] });
  await admin.settled(first);
  await admin.decide(first, "abort");
  expect((await admin.settled(second)).reason).toMatchObject({ code: "scope.dependency_abandoned" });
  await reschedule(second, { dependsOn: [] });
  expect((await admin.act(second, "retry")).state).toBe("PROPOSAL_REVIEW");
});

test("a paused repository starts nothing, and coding waits for its start time", async () => {
  const { admin } = team;
  const repo = await team.repository("paused", { paused: true });
  const id = await repo.request("Late", { notBefore: "2999-01-01T02:00:00+02:00" });
  expect(await waitOf(id, "paused")).toBe("PLANNING");
  await repo.set({ paused: false });
  await startCoding(admin, id);
  expect(await waitOf(id, "2999-01-01 00:00 UTC")).toBe("PENDING");
  await reschedule(id, { notBefore: new Date(Date.now() + 1000).toISOString() });
  expect((await admin.settled(id)).state).toBe("AWAITING_HUMAN");
  expect((await reschedule(id, { notBefore: "2999-01-01T00:00:00Z" })).status).toBe(409);
});

test("under a limit on waiting results, the most urgent task takes the place that a decision frees", async () => {
  const { admin } = team;
  const repo = await team.repository("limited", { maxWaiting: 1 });
  const [first, low, high] = [
    await repo.request("First"),
    await repo.request("Low"),
    await repo.request("High", { priority: 5 }),
  ];
  await approvePlanning(admin, first);
  for (const id of [low, high]) {
    await startCoding(admin, id);
    expect(await waitOf(id, "lets 1 result wait")).toBe("PENDING");
  }
  await admin.decide(first, "acceptance");
  expect((await admin.settled(high)).state).toBe("AWAITING_HUMAN");
  expect((await admin.call(`/tasks/${low}`)).state).toBe("PENDING");
  expect((await admin.decide(low, "abort")).state).toBe("ABORTED");
});

test("while idle, the runner checks the next task on a moved target, and accepting it builds nothing more", async () => {
  const { admin } = team;
  const repo = await team.repository("ahead");
  const [first, next] = [await repo.request("First"), await repo.request("Next")];
  for (const id of [first, next]) await approvePlanning(admin, id);
  await admin.decide(first, "acceptance");
  const builds = (await admin.heard(next, /main has moved.*Build: GREEN/s)).match(/Build: .*/g);
  expect((await admin.decide(next, "acceptance")).state).toBe("COMPLETED");
  expect((await admin.activity(next)).match(/Build: .*/g)).toEqual(builds);
  expect(await repo.git("log", "--format=%s")).toBe("Next\nFirst\nStart the project");
});

test.each([
  [{ dependsOn: ["TASK-NONE"] }, 404, "no task TASK-NONE"],
  [{ notBefore: "2030-01-31 22:00" }, 400, "with its zone"],
  [{ priority: 1.5 }, 400, "priority"],
])("a request with %j is refused", async (schedule, status, text) => {
  const answer = await team.admin.send("/tasks", { repo: "chain", request: "Add one.", ...schedule });
  expect([answer.status, answer.body.error.message]).toEqual([status, expect.stringContaining(text)]);
});
