import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import {
  approvePlanning,
  fix,
  NEW_TEST,
  newTest,
  OLD_TEST,
  PRODUCT,
  recordRed,
  submit,
  tell,
  verdict,
} from "../testing/stories";
import { expectState, openDialog, openTab, press, region, test } from "./testing/pages";
import { expectAccessible, png } from "./testing/viewer";

const ODD_PATH = "src/notes/read\u202Etxt.me";
const SHOWN_ODD_PATH = "src/notes/read⟨U+202E⟩txt.me";

test("a change is read, commented on, compared between rounds and accepted with a waiver", async ({ team, pageOf }) => {
  const { installation, admin, repo } = team;
  const judged = verdict({
    criteria: [{ index: 1, result: "unverified", note: "One value is tested." }],
    findings: [{ severity: "P2", title: "Large parts overflow", detail: "Use a long.", path: PRODUCT, line: 1 }],
  });
  const id = await tell(installation, admin, repo.name, {
    coder: [
      {
        steps: [
          { say: "\u001b[32mNeedle\u001b[0m at the start." },
          newTest(),
          recordRed(),
          ...Array(7).fill({ say: "Filler, to push the start out of the tail.\n".repeat(2000) }),
          fix,
          { shell: `echo '// Checked.' >> ${OLD_TEST}` },
          { write: ODD_PATH, text: "\uFEFFif (admin\u202E \u2066) allow();\n<script>alert(1)</script>\n" },
          submit(),
        ],
      },
      // It plays only if the comment reaches it.
      {
        when: "Name this test better.",
        steps: [{ replace: NEW_TEST, from: "25, ", to: '"A quarter", 25, ' }, submit()],
      },
    ],
    reviewer: [{ steps: [judged] }],
  });
  expect((await approvePlanning(admin, id)).state).toBe("AWAITING_HUMAN");
  const page = await pageOf(admin, `/tasks/${id}`);
  const [product, added] = [region(page, PRODUCT), region(page, NEW_TEST)];
  const tree = page.getByRole("navigation", { name: "Changed files" });
  const open = (name: string) => tree.getByRole("button", { name }).click();

  await test.step("old tests, invisible characters and findings stand out", async () => {
    await expect(tree.getByRole("button", { name: "CalculatorTest.java" })).toHaveAccessibleName(/old test/);
    await open("read⟨U+202E⟩txt.me");
    const odd = region(page, SHOWN_ODD_PATH);
    await expect(odd.getByText("⟨U+FEFF⟩if (admin⟨U+202E⟩ ⟨U+2066⟩) allow();")).toBeVisible();
    await expect(odd).toContainText("adds 3 invisible");
    await page.goto(`/tasks/${id}#changes?path=${PRODUCT}&line=1`);
    await expect(product.locator("[data-line][data-selected-line]")).toHaveText("package calc;");
    await expect(product.getByText("Large parts overflow")).toBeInViewport();
    await expectAccessible(page);
  });

  await test.step("each other tab shows its evidence", async () => {
    const tests = await openTab(page, "Tests");
    await expect(tests.getByRole("row").nth(1)).toHaveText(/PercentTest\.quarter.*not run.*failed.*passed.*passed/);
    await expect(tests).toContainText("RED: java.lang.AssertionError: expected:<25> but was:<0>");
    await expect(region(page, "RED")).toContainText("--tests calc.PercentTest");
    await expectAccessible(page);

    const tried = await openTab(page, "Try it");
    const [jar] = await Promise.all([
      page.waitForEvent("download"),
      tried.getByRole("link", { name: /\.jar$/ }).click(),
    ]);
    expect(readFileSync(await jar.path()).includes("calc/Calculator.class")).toBe(true);
    const branch = (await tried.getByText("git switch").innerText()).split(" ").at(-1);
    expect(await repo.git("show", `${branch}:${PRODUCT}`)).toContain("part * 100 / whole");
    await expectAccessible(page);

    const evidence = await openTab(page, "Evidence");
    await evidence.getByRole("button", { name: /^review\.yaml by the reviewer/ }).click();
    await expect(region(page, "review.yaml")).toContainText(/reviewer role\s*blind_reviewer/);
    await evidence.getByRole("button", { name: /^plan\.md/ }).click();
    await expect(region(page, "plan.md").getByRole("heading", { name: "Plan" })).toBeVisible();
    await expectAccessible(page);

    await expect((await openTab(page, "History")).getByRole("row", { name: "coder" })).toContainText("not reported");
    await expectAccessible(page);

    const log = (await openTab(page, "Activity")).getByRole("log");
    await expect(log).toContainText("submit_work");
    await expect(log).not.toContainText("Needle");
    await page.getByLabel("Search the activity").fill("needle at");
    await expect(log).toContainText("Needle at the start.");
    await expectAccessible(page);
    await page.getByLabel("Search the activity").clear();
    await press(page, "Load earlier output");
    await expect(log.locator(".text-good")).toContainText(["Needle"]);
  });

  await test.step("a line comment is a draft until changes are requested", async () => {
    await openTab(page, "Changes");
    await product.getByLabel("Viewed").check();
    await open("PercentTest.java");
    await added.locator('[data-column-number="8"]').click();
    await expect(added.getByLabel("Comment on line 8")).toBeFocused();
    await page.keyboard.type("Name this test better.");
    await added.getByLabel("Viewed").check();
    await page.reload();
    await expect(added.getByLabel("Viewed")).toBeChecked();
    await expect(await openDialog(page, "Request changes…")).toContainText(`${NEW_TEST}:8Name this test better.`);
    await press(page, "Request changes");
    await expect(page).not.toHaveURL(`/tasks/${id}`);
    expect(await admin.settled(id)).toMatchObject({ state: "AWAITING_HUMAN", round: 2 });
  });

  await test.step("only the file that changed is to be viewed again", async () => {
    await page.goto(`/tasks/${id}`);
    await expect(product.getByLabel("Viewed")).toBeChecked();
    await expect(added.getByLabel("Viewed")).not.toBeChecked();
    await page.getByLabel("Compare from").selectOption("Round 1");
    await expect(product).toBeHidden();
    await open("PercentTest.java");
    await expect(added.getByText('"A quarter"')).toBeVisible();
    await expect(added.getByText("Name this test better.")).toBeVisible();
  });

  await test.step("the waiver is written, and kept", async () => {
    const dialog = await openDialog(page, "Accept…");
    await dialog.getByLabel("Criterion 1 is unverified").fill("I tried other values by hand.");
    await press(page, "Accept the result");
    await expect(page).not.toHaveURL(`/tasks/${id}`);
    await page.goto(`/tasks/${id}`);
    await expectState(page, "Completed");
    await expect(await openTab(page, "History")).toContainText("I tried other values by hand.");
    // The repository is shared, and other stories fix the same bug.
    await repo.git("revert", "--no-edit", "HEAD");
  });
});

test("D1: 10,000 files are listed and loaded on demand, and what is not shown is labelled", async ({
  team,
  pageOf,
}) => {
  const { installation, admin, repo } = team;
  mkdirSync(join(repo.path, "src/art"));
  writeFileSync(join(repo.path, "src/art/logo.png"), png(120, 80, [200, 60, 60]));
  await repo.commit("Add a logo");
  const generate = [
    "mkdir -p src/data && cd src/data && seq 9995 | split -l 1 -a 4 -d - entry-",
    "cd ../art && head -c 2000000 /dev/zero > model.bin && ln -s logo.png link",
    `echo ${png(160, 80, [60, 60, 200]).toString("base64")} | base64 -d > logo.png`,
    "seq -f 'int line%g = 0;' 20000 > long.c",
  ];
  const id = await tell(installation, admin, repo.name, {
    proposal: { maxChangedFiles: 10_000, testPolicy: "not-required", testPolicyReason: "It is data.", targetTests: [] },
    coder: [fix, { shell: generate.join(" && ") }, submit()],
  });
  expect(await approvePlanning(admin, id)).toMatchObject({ state: "AWAITING_HUMAN", fileCount: 10_000 });

  const page = await pageOf(admin, "/");
  const loaded: string[] = [];
  page.on("request", (request) => request.url().includes("/files/") && loaded.push(request.url()));
  await page.goto(`/tasks/${id}`);
  const tree = page.getByRole("navigation", { name: "Changed files" });
  await expect(tree).toContainText("10,000 files");
  await tree.getByRole("button", { name: "logo.png" }).click();
  const logo = region(page, "src/art/logo.png");
  await expect(logo.getByAltText("Before")).toHaveJSProperty("naturalWidth", 120);
  await expect(logo.getByAltText("After")).toHaveJSProperty("naturalWidth", 160);
  await expect(region(page, "src/art/model.bin")).toContainText(/2\.0 MB.*A binary file, which is not shown\./);
  await expect(region(page, "src/art/link")).toContainText("symlink");

  await page.goto(`/tasks/${id}#changes?path=src/art/long.c&line=19000`);
  const long = region(page, "src/art/long.c");
  await expect(long.getByText("int line19000 = 0;")).toBeInViewport();
  expect(await long.locator("[data-line]").count()).toBeLessThan(1000);
  await expectAccessible(page);

  await page.getByLabel("Filter files").fill("entry-9994");
  await tree.getByRole("button", { name: "entry-9994" }).click();
  await expect(region(page, "src/data/entry-9994").locator("[data-line]")).toHaveText("9995");
  expect(loaded.length).toBeLessThan(40);
});
