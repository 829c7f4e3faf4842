import { afterAll, beforeAll, expect, test } from "vitest";
import { config, taskFiles } from "../../lib/domain/import/testing/files";
import { type Installation, startInstallation } from "../testing/installation";
import { addInstantRepository, feature } from "../testing/instant-build";
import { approvePlanning, scriptOf } from "../testing/stories";

let installation: Installation;
beforeAll(async () => {
  installation = await startInstallation();
});
afterAll(() => installation?.stop());

test("an imported task passes a planner's checks and every gate, and lands with its own plan", async () => {
  const admin = await installation.person();
  const { path, git, commit } = await addInstantRepository(installation);
  const criterion = (name) => {
    const { steps, proposal } = feature(name);
    return [`It works. ${installation.script((marker) => scriptOf({ coder: steps, proposal }, marker))}`];
  };
  await commit("Plan two tasks", {
    "automation/config.json": JSON.stringify(config()),
    ...taskFiles("Half", { acceptanceCriteria: criterion("Half") }, "Halve it."),
    ...taskFiles("Wide", { acceptanceCriteria: criterion("Wide"), allowedPaths: ["src/**", "tools/run.sh"] }),
  });
  const imported = async () => JSON.parse((await installation.cli(["import", path, "--json"])).stdout).tasks;
  const [half, wide] = (await imported()).map(({ taskId }) => taskId);

  expect(await admin.settled(half)).toMatchObject({ state: "PROPOSAL_REVIEW", title: "Add Half", repo: "instant" });
  expect(await approvePlanning(admin, half)).toMatchObject({ state: "AWAITING_HUMAN" });
  expect(await admin.decide(half, "acceptance")).toMatchObject({ commit: await git("rev-parse", "main") });
  expect(await git("show", `main:docs/plans/${half}.md`)).toMatch(/No approval came with it.*\n\nHalve it.$/);
  expect(await git("show", "main:src/main/java/calc/Half.java")).toBe("// done");
  expect(await admin.prompts(half, "planner")).toEqual([]);

  expect((await admin.settled(wide)).reason.message).toContain("tools/run.sh is protected");
  expect(await admin.act(wide, "retry")).toMatchObject({ state: "PROPOSAL_REVIEW" });
  expect(await admin.decide(wide, "proposal")).toMatchObject({ state: "CONTRACT_REVIEW" });
  expect(await admin.evidence(wide, "plan.md")).not.toContain("Imported");

  expect((await imported()).map(({ outcome }) => outcome)).toEqual(["known", "known"]);
});
