import { expect } from "@playwright/test";
import { fix, submit, tell, verdict } from "../testing/stories";
import { comeBack, expectState, openDialog, openTab, press, region, test } from "./testing/pages";

test("loosened rules lead the card, RED is waived by a tick, and a criterion in writing", async ({ team, pageOf }) => {
  const { installation, admin, repo } = team;
  const id = await tell(installation, admin, repo.name, {
    profile: "risky",
    proposal: {
      protectedPaths: ["build.gradle"],
      testPolicy: "not-required",
      testPolicyReason: "It is only seen.",
      targetTests: [],
    },
    coder: [fix, { shell: "echo '// tuned' >> build.gradle" }, submit()],
    reviewer: [{ steps: [verdict({ criteria: [{ index: 1, result: "unverified", note: "No test shows it." }] })] }],
  });
  const page = await pageOf(admin, `/tasks/${id}`);
  for (const gate of ["proposal", "contract"]) {
    await expectState(page, `Waiting for your ${gate} approval`);
    await expect(page.getByRole("list", { name: "Loosened rules" })).toContainText(
      /Risky.*build\.gradle.*It is only seen\./,
    );
    const dialog = await openDialog(page, "Approve…");
    await press(page, `Approve the ${gate}`);
    await dialog.getByRole("checkbox").check();
    await press(page, `Approve the ${gate}`);
  }
  await comeBack(page);
  await expectState(page, "Waiting for your acceptance");
  await expect(region(page, "Regression and scope")).toContainText(/Protected files were changed\.\s*build\.gradle/);
  await expect(region(page, "Binding and remaining risk")).toContainText("Needs your written waiver");
  await expect((await openDialog(page, "Accept…")).getByLabel("Criterion 1 is unverified")).toHaveAttribute("required");
});

test("a card that has expired is renewed without a word", async ({ team, pageOf }) => {
  const id = await tell(team.installation, team.admin, team.repo.name);
  await team.admin.settled(id);
  const page = await pageOf(team.admin, "/");
  // To the server, an unknown nonce and an expired one are the same.
  const card = { ...(await team.admin.card(id, "proposal")), nonce: "expired" };
  await page.route("**/cards", (route) => route.fulfill({ json: card }), { times: 1 });
  await Promise.all([page.waitForResponse("**/cards"), page.goto(`/tasks/${id}`)]);
  await openDialog(page, "Approve…");
  const refused = page.waitForResponse((response) => response.status() === 409);
  await press(page, "Approve the proposal");
  await refused;
  await expectState(page, "Waiting for your contract approval");
});

test("HTML and images in a request, a proposal and an agent's talk stay text", async ({ team, pageOf }) => {
  const markup = '<img src="/planted"> ![picture](/planted)';
  const steps = [{ say: markup }, { call: "ask_questions", input: { questions: [markup] } }];
  const story = {
    planner: [{ steps }],
    proposal: { title: markup, currentBehavior: `${markup}\n\n[unseen]: /instruction` },
  };
  const id = await tell(team.installation, team.admin, team.repo.name, story, markup);
  const page = await pageOf(team.admin, `/tasks/${id}`);
  await expect(region(page, "The planner asks")).toContainText(markup);
  await expect(await openTab(page, "Activity")).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
  await page.getByLabel("Your answer").fill(markup);
  await press(page, "Send the answer");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(region(page, "Today")).toContainText(/<img src="\/planted">.*\[unseen\]: \/instruction/s);
  await expect(page.locator("img")).toHaveCount(0);
});
