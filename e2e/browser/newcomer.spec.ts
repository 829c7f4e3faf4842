import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { execa } from "execa";
import { type Installation, PASSWORD, startInstallation } from "../testing/installation";
import { comeBack, confirm, expectState, openDialog, openTab, press, region } from "./testing/pages";

let installation: Installation;
test.beforeAll(async () => {
  installation = await startInstallation();
});
test.afterAll(() => installation.stop());

test("a newcomer takes the sample from the setup link to exactly one commit", async ({ page }) => {
  const errors: string[] = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  const git = async (...args: string[]) =>
    (await execa("git", args, { cwd: join(installation.dataDir, "sample") })).stdout;
  const requestChanges = async (text: string) => {
    await confirm(page, "Request changes…", "Request changes", text);
    await comeBack(page);
  };
  const approve = (what: string) => confirm(page, "Approve…", `Approve the ${what}`);

  await test.step("the printed link creates the admin", async () => {
    await expect.poll(installation.output).toContain("/setup?token=");
    await page.goto(installation.output().match(/http:\S+\/setup\?token=[\w-]+/)[0]);
    await page.getByLabel("Name").fill("Newcomer");
    await page.getByLabel("Email").fill("newcomer@example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    await press(page, "Create the admin account");
    await expect(page.getByRole("heading", { name: "No repository yet" })).toBeVisible();
  });

  await test.step("the sample comes with a request, and its agent is labelled", async () => {
    await press(page, "Try the sample");
    await expect(page.getByLabel("What should change?")).toHaveValue("percentOf(1, 4) returns 0, but it should be 25.");
    await expect(page.getByText("A scripted agent works here")).toBeVisible();
    await press(page, "Send to the planner");
    await expect(page).toHaveURL(/\/tasks\/TASK-/);
  });

  await test.step("the queue counts the planner's question when it comes", async () => {
    await page.getByRole("link", { name: "Queue" }).click();
    await expect(page).toHaveTitle(/^\(1\) Queue/);
    await region(page, "Your turn").getByRole("link").click();
    await expect(region(page, "The planner asks")).toContainText("Should it round down");
    await page.getByLabel("Your answer").fill("Yes, round down.");
    await press(page, "Send the answer");
  });

  await test.step("the proposal is sent back, then approved", async () => {
    await expectState(page, "Waiting for your proposal approval");
    await expect(region(page, "Proposal")).toContainText(/Calculator\.java\s*exists/);
    await expect(region(page, "Proposal")).not.toContainText("A part of 0 gives 0.");
    await requestChanges("Cover a part of 0.");
    await expect(region(page, "Proposal")).toContainText("A part of 0 gives 0.");
    await approve("proposal");
  });

  await test.step("changing the contract takes a new task, which is approved from the start", async () => {
    await expect(region(page, "Contract")).toContainText("Multiply by 100 before dividing");
    await requestChanges("Say more about rounding.");
    await expectState(page, "Superseded");
    await page.getByRole("link", { name: /^Continue with TASK-/ }).click();
    await expect(region(page, "Proposal")).toContainText("What differs from TASK-");
    await approve("proposal");
    await expectState(page, "Waiting for your contract approval");
    await approve("contract");
    await comeBack(page);
  });

  await test.step("the coder is watched live", async () => {
    const whileCoding = page
      .getByRole("main")
      .filter({ has: page.getByRole("status", { name: "State" }).getByText("Coding") });
    await expect(whileCoding.getByRole("log")).toContainText("First a test that shows the bug.");
  });

  await test.step("the diff, RED, GREEN and the verdict are there to read", async () => {
    await expectState(page, "Waiting for your acceptance");
    await expect(region(page, "Behaviour")).toContainText(/percentOf\(1, 4\) is 25\.\s*Met\./);
    await expect(region(page, "Automated evidence")).toContainText("same model as the coder");
    await expect(page.getByText("percentOf multiplies before it divides.")).toBeHidden();
    const changes = page.getByRole("tabpanel", { name: "Changes" });
    await expect(changes.getByText("(int) (part * 100L / whole)")).toBeVisible();
    await expect(changes.getByRole("region").last()).toContainText("planning file");
    await openTab(page, "Tests");
    await expect(page.getByRole("table")).toContainText("AssertionError: expected:<25> but was:<0>");
    await expect(region(page, "RED")).toContainText("2 failed");
    await expect(region(page, "GREEN")).toContainText(/with the change\s*\d+ passed in/);
    await expect(await openTab(page, "Verdict")).toContainText("A whole of 0 still throws ArithmeticException");
  });

  await test.step("the result is sent back, then accepted", async () => {
    await requestChanges("Document the rounding.");
    await expect(page.getByText("Round 2", { exact: true })).toBeVisible();
    await expectState(page, "Waiting for your acceptance");
    await expect(
      page.getByRole("tabpanel", { name: "Changes" }).getByText("Rounds down to a whole percent."),
    ).toBeVisible();
    expect(await git("rev-list", "--count", "main")).toBe("1");

    const named = await (await openDialog(page, "Accept…")).innerText();
    await press(page, "Accept the result");
    await comeBack(page);
    await expectState(page, "Completed");
    expect(await git("rev-list", "--count", "main")).toBe("2");
    const message = await git("log", "-1", "--format=%B", "main");
    expect(message).toContain(`Task: ${named.match(/TASK-[\w-]+/)}`);
    expect(message).toContain(`Diff-SHA: ${named.match(/[0-9a-f]{64}/)}`);
    expect(message).toContain("Approved-by: Newcomer <newcomer@example.com>");
    const commit = (await git("rev-parse", "main")).slice(0, 10);
    await expect(page.getByRole("main")).toContainText(`${commit} is on the local branch main`);
    await expect(page.getByRole("main")).toContainText("Nothing was pushed.");
  });

  await test.step("the record stays", async () => {
    await expect(await openTab(page, "History")).toContainText("Newcomer accepted the result");
    await page.getByRole("link", { name: "Reviews" }).click();
    await expect(page.getByRole("link", { name: /2 of 2 criteria met/ })).toHaveCount(2);
    await page
      .getByRole("link", { name: /2 of 2 criteria met/ })
      .first()
      .click();
    await expect(page.getByRole("tabpanel", { name: "Verdict" })).toBeVisible();
  });
  expect(errors).toEqual([]);
});
