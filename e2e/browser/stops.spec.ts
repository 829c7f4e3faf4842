import { expect } from "@playwright/test";
import { approvePlanning, newTest, tell } from "../testing/stories";
import { comeBack, confirm, expectState, openTab, region, test } from "./testing/pages";

test("a planner that dies stops the task with its stderr, and a retry goes on", async ({ team, pageOf }) => {
  const planner = [
    {
      when: "Try once more",
      repeat: true,
      steps: [{ call: "ask_questions", input: { questions: ["Which rounding?"] } }],
    },
    { repeat: true, steps: [{ exit: 1, stderr: "The model key was refused." }] },
  ];
  const id = await tell(team.installation, team.admin, team.repo.name, { planner });
  const page = await pageOf(team.admin, "/");
  await region(page, "Stopped").getByRole("link", { name: id }).click();
  await expectState(page, "Blocked");
  await expect(region(page, "Why it stopped")).toContainText("The model key was refused.");

  await confirm(page, "Retry…", "Retry", "Try once more.");
  await expect(region(page, "The planner asks")).toContainText("Which rounding?");
  await expect(await openTab(page, "History")).toContainText("Admin retried");
});

test("aborting a coder at work keeps its work on the task's branch, and lands nothing", async ({ team, pageOf }) => {
  const { installation, admin, repo } = team;
  const tip = await repo.git("rev-parse", "main");
  const id = await tell(installation, admin, repo.name, {
    coder: [newTest(), { say: "Thinking it over." }, { hang: true }],
  });
  const ending = approvePlanning(admin, id);
  await admin.until(id, ({ state }) => state === "CODING");
  const page = await pageOf(admin, `/tasks/${id}`);
  await expect(page.getByRole("log")).toContainText("Thinking it over.");

  await confirm(page, "Abort…", "Abort the task", "Not needed after all.");
  await comeBack(page);
  await expectState(page, "Aborted");
  await expect(page.getByRole("main")).toContainText(`on the branch countersign/${id}`);
  expect((await ending).state).toBe("ABORTED");
  expect(await repo.git("rev-parse", "main")).toBe(tip);
  expect(await repo.git("diff", "--name-only", "main", `countersign/${id}`)).toContain("PercentTest.java");
});
