import { expect, type Page } from "@playwright/test";
import { approvePlanning, HONEST, PRODUCT, submit, tell } from "../testing/stories";
import { comeBack, confirm, expectState, openDialog, press, test } from "./testing/pages";

const banner = (page: Page) => page.getByRole("alert").filter({ hasText: "This page is out of date." });

test("a diff that changes under a reader is not swapped, cannot be accepted, and keeps their draft", async ({
  team,
  pageOf,
}) => {
  const { installation, admin, repo } = team;
  const reader = await installation.person("approver", "Reader");
  const rework = [{ replace: PRODUCT, from: "part * 100 / whole", to: "100 * part / whole" }, submit()];
  const id = await tell(installation, admin, repo.name, { coder: [{ steps: HONEST }, { steps: rework }] });
  const before = await approvePlanning(admin, id);
  const oldCard = await reader.card(id, "acceptance");

  const page = await pageOf(reader, `/tasks/${id}`);
  await (await openDialog(page, "Request changes…")).getByRole("textbox").fill("Half a thought");
  await press(page, "Cancel");
  await confirm(await pageOf(admin, `/tasks/${id}`), "Request changes…", "Request changes", "Put the 100 first.");
  const after = await admin.settled(id);

  await expect(banner(page)).toContainText("Admin requested changes to the result.");
  await expect(banner(page)).toContainText(
    `from ${before.diffSha.slice(0, 10)} to ${after.diffSha.slice(0, 10)}. Now: Waiting for acceptance.`,
  );
  await expect(page.getByRole("button", { name: "Accept…" })).toBeDisabled();
  await page.getByRole("tab", { name: "History" }).click();
  await page.getByRole("tab", { name: "Changes" }).click();
  await expect(page.getByText("part * 100 / whole")).toBeVisible();
  expect(await reader.decideOn(oldCard)).toMatchObject({ status: 409, body: { error: { code: "conflict.stale" } } });

  await press(page, "Show the latest");
  await expect(page.getByText("100 * part / whole")).toBeVisible();
  await expect(page.getByRole("button", { name: "Accept…" })).toBeEnabled();
  await expect((await openDialog(page, "Request changes…")).getByRole("textbox")).toHaveValue("Half a thought");
});

test("when two people accept at once and one double-clicks, one commit lands and both are told", async ({
  team,
  pageOf,
}) => {
  const { installation, admin } = team;
  const repo = await installation.addRepository("contested");
  const people = [await installation.person("approver", "First"), await installation.person("approver", "Second")];
  const id = await tell(installation, admin, repo.name);
  await approvePlanning(admin, id);
  const pages = await Promise.all(people.map((person) => pageOf(person, `/tasks/${id}`)));

  // Each decision is held until both are on their way.
  const held: (() => Promise<void>)[] = [];
  for (const page of pages) {
    await page.route("**/decisions", (route) => void held.push(() => route.continue()));
    await openDialog(page, "Accept…");
  }
  await pages[0].getByRole("button", { name: "Accept the result" }).dblclick();
  await press(pages[1], "Accept the result");
  await expect.poll(() => held.length).toBe(2);
  const answers = pages.map((page) => page.waitForResponse("**/decisions"));
  await Promise.all(held.map((send) => send()));
  const statuses = (await Promise.all(answers)).map((answer) => answer.status());
  expect(statuses.toSorted()).toEqual([200, 409]);

  const [winner, loser] = [pages[statuses.indexOf(200)], pages[statuses.indexOf(409)]];
  const name = ["First", "Second"][statuses.indexOf(200)];
  await comeBack(winner);
  await expectState(winner, "Completed");
  await expect(winner.getByRole("main")).toContainText(`Accepted by ${name}.`);
  await expect(loser.getByRole("dialog")).toContainText(`${name} accepted the result.`);
  await expect(loser.getByRole("button", { name: "Accept the result" })).toBeDisabled();
  expect(await repo.git("rev-list", "--count", "main")).toBe("2");
  expect((await repo.git("log", "-1", "--format=%B")).match(/Approved-by: \w+/g)).toEqual([`Approved-by: ${name}`]);
});
