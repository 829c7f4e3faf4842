import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { makeRepository } from "../testing/installation";
import { press, region, test } from "./testing/pages";

test("an admin corrects a wrong path and a wrong branch, and then changes the settings", async ({ team, pageOf }) => {
  const folder = join(team.installation.root, "plain folder");
  mkdirSync(folder);
  const { path } = await makeRepository(join(team.installation.root, "my project"));
  const page = await pageOf(team.admin, "/repositories");
  const form = page.getByRole("form", { name: "Add a repository" });

  await form.getByLabel("Path").fill(folder);
  await form.getByLabel("Name").fill("calculator");
  await press(page, "Add");
  await expect(form.getByRole("alert")).toContainText("exists already");
  await expect(form.getByLabel("Path")).toHaveValue(folder);

  await form.getByLabel("Name").fill("mine");
  await press(page, "Add");
  const detected = region(page, "What was detected");
  await expect(detected).toContainText(/is not a git repository/);

  await detected.getByLabel("Path").fill(path);
  await detected.getByLabel("Target branch").fill("trunk");
  await press(page, "Check again");
  await expect(detected.getByRole("status").filter({ hasText: "trunk" })).toBeVisible();

  await detected.getByLabel("Target branch").fill("main");
  await press(page, "Check again");
  await expect(detected.getByRole("heading")).toContainText("Ready");
  await page.getByRole("link", { name: "settings", exact: true }).click();
  const mine = region(page, "mine");
  await expect(mine.getByRole("heading")).toHaveText("mine Ready");
  await expect(mine).toContainText("src/test");

  await mine.getByText("Settings", { exact: true }).click();
  await mine.getByLabel("Files copied into builds").fill("../outside.properties");
  await mine.getByRole("button", { name: "Save settings" }).click();
  await expect(mine.getByRole("alert")).toContainText("expected a path inside the repository");

  await mine.getByLabel("Files copied into builds").clear();
  await mine.getByLabel("Coder", { exact: true }).selectOption("scripted");
  await mine.getByLabel("Coder's model").fill("large");
  await mine.getByLabel("Reworks").fill("4");
  await mine.getByLabel("Most results waiting").fill("3");
  await mine.getByLabel("Accepting takes a passkey").check();
  await mine.getByLabel("An outside system gives the verdict").check();
  await mine.getByRole("button", { name: "Save settings" }).click();
  await expect(mine).toContainText("coder: scripted");
  const { overrides } = await team.admin.call("/repositories/mine");
  expect(overrides).toEqual({
    targetBranch: "main",
    agents: { coder: "scripted:large" },
    maxReworks: 4,
    maxWaiting: 3,
    acceptance: { approvals: 1, requesterMayAccept: true, passkey: true },
    outside: { receipt: false, review: true },
  });
});

test("raw commands are shown and not edited, and saving the other settings keeps them", async ({ team, pageOf }) => {
  const toolchain = {
    kind: "command",
    test: ["sh", "all tests.sh"],
    focused: ["sh", "one.sh", "{filter}"],
    reports: "*.xml",
  };
  await team.installation.addRepository("scripts", { settings: { toolchain } });
  const scripts = region(await pageOf(team.admin, "/repositories"), "scripts");
  await scripts.getByText("Settings", { exact: true }).click();
  await expect(scripts.getByRole("group", { name: "Commands" })).toContainText("sh 'all tests.sh'");
  await expect(scripts.getByRole("group", { name: "Commands" }).getByRole("textbox")).toHaveCount(0);
  await scripts.getByLabel("Reworks").fill("1");
  await scripts.getByRole("button", { name: "Save settings" }).click();
  await expect(scripts).toContainText("Saved.");
  const { overrides } = await team.admin.call("/repositories/scripts");
  expect(overrides).toEqual({ targetBranch: "main", toolchain, maxReworks: 1 });
  expect((await team.admin.send("/repositories/scripts", { settings: { toolchain } }, "PATCH")).status).toBe(403);
});
