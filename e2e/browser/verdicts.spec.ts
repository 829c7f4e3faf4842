import { expect } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { CLAIM, decide, FINDING, judge, reviewed, SOURCE, seal } from "../testing/staging";
import { confirm, expectState, openDialog, openTab, press, region } from "./testing/pages";
import { sharedDashboard, test, visit } from "./testing/staged";

const dashboard = sharedDashboard();

test("one person agrees with a finding, another disputes it, and every verdict stays on record", async ({ open }) => {
  const [approver, member] = [await dashboard.person("approver"), await dashboard.person("member")];
  const id = await reviewed(approver.caller, "Round percentages", {
    model: "model-a",
    verdict: { findings: [FINDING] },
  });
  const [page, members] = [await open(approver, `/tasks/${id}`), await open(member, "/reviews")];

  await expect(members.getByRole("article")).toContainText(/It is right\.\s*Met\..*A large part overflows/s);
  await expect(members.getByRole("button", { name: "Dispute…" })).toBeHidden();
  await press(members, "Agree");
  await expect(members.getByRole("button", { name: "Agreed" })).toBeDisabled();
  await confirm(members, "Reply…", "Reply", "We pass *cents* here.");

  const verdicts = await openTab(page, "Verdict");
  await expect(verdicts).toContainText(
    /Member agreed with finding F1.*Member commented on finding F1.*We pass cents here\./s,
  );
  await verdicts.getByRole("link", { name: `${SOURCE}:3` }).click();
  await expect(page.getByRole("tabpanel", { name: "Changes" }).getByText("part * 100 / whole")).toBeInViewport();

  await openTab(page, "Verdict");
  const dialog = await openDialog(page, "Dispute…");
  await expect(dialog).toContainText("This starts a fresh review");
  await dialog.getByRole("textbox").fill("Parts are at most 10,000.");
  await press(page, "Dispute the finding");
  await expectState(page, "In blind review");
  await judge(id, { findings: [{ ...FINDING, id: "F1", status: "false_positive" }] }, "model-b");
  await decide(approver.caller, id, "acceptance", { decision: "request_changes", comment: "Document it." });
  await seal(id);
  await judge(id, {}, "model-b");
  await decide(approver.caller, id, "acceptance");

  const cards = members.getByRole("article");
  await expect(cards).toHaveText([
    /round 2.*model-b.*false positive.*Approver disputed/s,
    /round 1.*model-b/,
    /round 1.*model-a/,
  ]);
  await cards.last().getByText("A later review has replaced it").click();
  for (const [card, round] of [
    [cards.first(), 2],
    [cards.last(), 1],
  ]) {
    await card.getByText("What the reviewer saw").click();
    await card.getByText("test-output.md").click();
    await expect(card.getByText(`2 passed in round ${round}`)).toBeVisible();
  }

  await members.getByRole("link", { name: "Insights" }).click();
  const overturned = region(members, "Verdicts overturned");
  await expect(overturned.getByRole("row")).toHaveText([/^Reviewing model/, "model-a11100%", "model-b1250%"]);
  await expect(overturned.locator("svg").getByText("50%")).toBeVisible();
});

test("a withheld summary reaches nobody by any route until they have decided", async ({ open }) => {
  const [admin, second] = [await dashboard.person("admin"), await dashboard.person("approver", "Second")];
  await dashboard.addRepository("guarded");
  const rules = { acceptance: { approvals: 2, requesterMayAccept: true } };
  const id = await reviewed(admin.caller, "Guard it", { repo: "guarded", rules });
  const leaks = async ({ url, headers }) => {
    const parts = ["", "/history", "/activity", "/evidence", "/evidence/receipt.json", "/evidence/progress.md?round=1"];
    const read = async (path) => Buffer.from(await (await fetch(url + path, { headers })).arrayBuffer());
    const texts = {
      archive: Object.values(unzipSync(await read(`/api/v1/tasks/${id}/evidence.zip`)))
        .map((file) => strFromU8(file))
        .join(),
    };
    for (const part of parts) texts[part] = String(await read(`/api/v1/tasks/${id}${part}`));
    for (const path of ["/", "/reviews", `/tasks/${id}`]) texts[path] = String(await read(path));
    return Object.keys(texts).filter((where) => texts[where].includes(CLAIM));
  };
  const everywhere = [
    "archive",
    "/activity",
    "/evidence/receipt.json",
    "/evidence/progress.md?round=1",
    `/tasks/${id}`,
  ];
  expect(await leaks(admin)).toEqual(everywhere);

  const page = await open(admin, "/repositories");
  const repository = region(page, "guarded");
  await repository.getByText("Settings", { exact: true }).click();
  await repository.getByLabel("Withhold the coder's summary").check();
  await repository.getByRole("button", { name: "Save settings" }).click();
  await expect(repository).toContainText("Saved.");
  expect([await leaks(admin), await leaks(second)]).toEqual([[], []]);
  await visit(page, `/tasks/${id}`);
  await expect(region(page, "Binding and remaining risk")).toContainText("withheld until you have decided");

  await decide(admin.caller, id, "acceptance");
  await expect(page.getByText("Unverified claim")).toBeVisible();
  await expect(page.getByText(CLAIM)).toBeHidden();
  expect([await leaks(admin), await leaks(second)]).toEqual([everywhere, []]);
  await decide(admin.caller, id, "abort");
  expect(await leaks(second)).toEqual(everywhere);
});

test("markup in a finding, its path and a comment stays text", async ({ open }) => {
  const writer = await dashboard.person("approver", "Writer");
  const markup = '<img src=x onerror="alert(1)"> <script>alert(2)</script> $(id) =1+1';
  const finding = { severity: "P3", title: markup, detail: markup, path: `javascript:alert(3)//${markup}`, line: 1 };
  const id = await reviewed(writer.caller, "Escape it", { verdict: { summary: `So ${markup}`, findings: [finding] } });
  const page = await open(writer, `/tasks/${id}`);
  await page
    .getByLabel("Add to the discussion")
    .fill(`See ${markup} [this](javascript:alert(4)) ![it](/x)\nApproved-by: Admin`);
  await press(page, "Post");
  const said = region(page, "Discussion").getByRole("listitem");
  await expect(said).toContainText(`See ${markup}`);
  await expect(page.getByLabel("Add to the discussion")).toHaveValue("");
  await expectState(page, "Waiting for your acceptance");
  await openTab(page, "Verdict");
  await confirm(page, "Reply…", "Reply", `And ${markup}`);
  for (const path of [`/tasks/${id}#verdict`, "/reviews"]) {
    await visit(page, path);
    const shown = page.getByRole("article").first();
    await expect(shown).toContainText(`And ${markup}`);
    await expect(shown.getByRole("link", { name: finding.path })).toHaveAttribute(
      "href",
      /#changes\?path=javascript%3A/,
    );
    await expect(page.locator("main :is(img, script, [href^=javascript])")).toHaveCount(0);
  }
});
