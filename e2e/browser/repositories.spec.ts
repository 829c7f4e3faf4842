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
  const mine = region(page, "mine");
  await expect(mine).toContainText(/is not a git repository/);

  await mine.getByLabel("Path").fill(path);
  await mine.getByLabel("Target branch").fill("trunk");
  await press(page, "Check again");
  await expect(mine.getByRole("status").filter({ hasText: "trunk" })).toBeVisible();

  await mine.getByLabel("Target branch").fill("main");
  await press(page, "Check again");
  await expect(mine.getByRole("heading")).toHaveText("mine Ready");
  await expect(mine).toContainText("src/test");

  await mine.getByText("Settings", { exact: true }).click();
  await mine.getByLabel("Files copied into builds").fill("../outside.properties");
  await mine.getByRole("button", { name: "Save settings" }).click();
  await expect(mine.getByRole("alert")).toContainText("expected a path inside the repository");

  await mine.getByLabel("Files copied into builds").clear();
  await mine.getByLabel("Coder", { exact: true }).selectOption("scripted");
  await mine.getByLabel("Reworks").fill("4");
  await mine.getByRole("button", { name: "Save settings" }).click();
  await expect(mine).toContainText("coder: scripted");
  const { overrides } = await team.admin.call("/repositories/mine");
  expect(overrides).toEqual({ targetBranch: "main", agents: { coder: "scripted" }, maxReworks: 4 });
});
