import { join } from "node:path";
import { expect } from "@playwright/test";
import { makeRepository, writeFiles } from "../testing/installation";
import { feature } from "../testing/instant-build";
import { approvePlanning, tell } from "../testing/stories";
import { seriousViolations } from "./testing/axe";
import { startPackageHost } from "./testing/package-host";
import { confirm, press, region, test } from "./testing/pages";

const { steps, proposal } = feature("Greeting");
const STORY = { coder: steps, proposal };

test("the wizard leads from a path to a baseline that the first task reuses", async ({ team, pageOf }) => {
  const { installation, admin } = team;
  const packages = await startPackageHost();
  const { path, git } = await makeRepository(join(installation.root, "shop app"), {
    ...packages.files,
    ".gitignore": "google-services.json\n*.jks\n",
    "needs-services": "",
    "src/test/java/calc/LegacyTest.java": "// Fails, since there is no Legacy.java.\n",
  });
  writeFiles(path, { "app/google-services.json": "{}", "release.jks": "\0" });
  await git("init", "--bare", join(installation.root, "shop.git"));
  await git("remote", "add", "upstream", join(installation.root, "shop.git"));
  await git("push", "--set-upstream", "upstream", "main");
  const page = await pageOf(admin, "/repositories");
  const [choices, baseline] = [region(page, "Your choices"), region(page, "Baseline")];

  await test.step("a path is all that is typed, and nothing is chosen for the admin", async () => {
    await page.getByRole("form", { name: "Add a repository" }).getByLabel("Path").fill(path);
    await press(page, "Add");
    await expect(region(page, "What was detected")).toContainText(/Ready.*Gradle.*test, assemble.*src\/test/);
    await expect(choices.getByRole("checkbox", { checked: true })).toHaveCount(0);
    await expect(choices.getByLabel(/publish to upstream.*Suggested/)).not.toBeChecked();
    await choices.getByLabel("app/google-services.json").check();
    await choices.getByLabel("Coder", { exact: true }).selectOption("scripted");
    await press(page, "Save and run the baseline");
  });

  await test.step("a denied host is named and allowed, and the build is watched", async () => {
    await press(page, `Allow ${packages.host}`);
    await expect(baseline.getByText("Allowed")).toBeVisible();
    await press(page, "Run again");
    await expect(baseline.getByRole("log")).toContainText("Downloading a package");
    packages.open();
  });

  await test.step("a test that already fails is recorded", async () => {
    await expect(baseline).toContainText(/has 1 failing test.*1 passed, 1 failed.*not there yet/);
    expect(await seriousViolations(page)).toEqual([]);
    await press(page, "Record as known failures");
    await expect(baseline).toContainText("The baseline passes, but for 1 known failure.");
    await expect(baseline.getByRole("link", { name: "Request a change" })).toBeVisible();
    expect((await admin.call("/repositories/shop app")).overrides).toEqual({
      targetBranch: "main",
      copyFiles: ["app/google-services.json"],
      agents: { coder: "scripted" },
      dependencyHosts: [packages.host],
      knownFailures: [":test calc.LegacyTest.works"],
    });
  });

  const card = region(page, "shop app");
  const houseRules = async (template: string, plans: string) => {
    await card.getByLabel("Commit message").fill(template);
    await card.getByLabel("Folder for plans").fill(plans);
    await card.getByRole("button", { name: "Save settings" }).click();
  };

  await test.step("house rules are set, and a template cannot forge a trailer", async () => {
    await page.getByRole("link", { name: "settings", exact: true }).click();
    await card.getByText("Settings", { exact: true }).click();
    await houseRules("{title}\n\nApproved-by: Owner", "notes");
    await expect(card.getByRole("alert")).toContainText("always added");
    await houseRules("fix: {title}\n\nRefs: {id}", "notes/");
    await expect(card).toContainText("Saved.");
    expect(await seriousViolations(page)).toEqual([]);
  });

  await test.step("the first task builds no baseline, and lands by the rules that it was approved with", async () => {
    const id = await tell(installation, admin, "shop app", STORY);
    expect((await approvePlanning(admin, id)).state).toBe("AWAITING_HUMAN");
    expect(await admin.heard(id, /Build: GREEN/)).not.toContain("Build: baseline");
    await houseRules("later: {title}", "elsewhere");
    await expect(card).toContainText("elsewhere/**");
    expect((await admin.decide(id, "acceptance")).state).toBe("COMPLETED");
    expect(await git("log", "-1", "--format=%B")).toMatch(new RegExp(`^fix: Fix .*\n\nRefs: ${id}\nTask: ${id}\n`));
    expect(await git("ls-files", "notes", "docs", "elsewhere")).toBe(`notes/${id}.md`);
  });

  await test.step("it is paused in the browser, and resumed from the command line", async () => {
    await card.getByRole("button", { name: "Pause" }).click();
    await expect(card.getByRole("heading")).toHaveText("shop app Paused");
    await installation.cli(["repo", "resume", "shop app"]);
    await expect(card.getByRole("heading")).toHaveText("shop app Ready");
  });

  await test.step("the suggested landing builds the tip of the remote that the target tracks", async () => {
    await git("push", "upstream", "main");
    await git("commit", "--allow-empty", "--message=Not pushed");
    await card.getByRole("link", { name: "Set up" }).click();
    await choices.getByLabel("publish to upstream").check();
    await press(page, "Save and run the baseline");
    await expect(baseline).toContainText((await git("rev-parse", "upstream/main")).slice(0, 10));
    const { settings } = await admin.call("/repositories/shop app");
    expect(settings).toMatchObject({ landing: "branch", remote: "upstream" });
  });
});

test("a host that stops a sealed task is allowed from the stop, by an admin alone", async ({ team, pageOf }) => {
  const { installation, admin } = team;
  const packages = await startPackageHost();
  packages.open();
  await installation.addRepository("offline", { files: packages.files });
  const id = await tell(installation, admin, "offline", STORY);
  expect((await approvePlanning(admin, id)).reason.code).toBe("baseline.build");

  const others = await pageOf(await installation.person("approver", "Host Approver"), `/tasks/${id}`);
  await expect(region(others, "Why it stopped")).toContainText("An admin can allow a host.");
  await expect(others.getByRole("button", { name: "Allow" })).toHaveCount(0);

  const page = await pageOf(admin, `/tasks/${id}`);
  await press(page, `Allow ${packages.host}`);
  await expect(page.getByText("Allowed", { exact: true })).toBeVisible();
  await confirm(page, "Retry…", "Retry");
  expect((await admin.settled(id)).state).toBe("AWAITING_HUMAN");
});
