import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { attachFile } from "../../lib/commands/people/attach-file";
import { recordUsage } from "../../lib/commands/runner/record-usage";
import { allPages } from "../testing/routes";
import { FINDING, proposed, report, requested, reviewed } from "../testing/staging";
import { openDialog, openTab } from "./testing/pages";
import { PNG, sharedDashboard, test, visit } from "./testing/staged";

const ENTRY = ["/join", "/reset", "/setup", "/sign-in"];
const dashboard = sharedDashboard();

/** The rules run once; what depends on the colours or the width is checked again in the dark and on a phone. */
async function check(page: Page, name: string, part = "html") {
  for (const [colorScheme, width] of [
    ["dark", 390],
    ["light", 1440],
  ] as const) {
    // With motion reduced, no colour is caught half-way through its change.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 900 });

    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .include(part)
      .options({ resultTypes: ["violations"] });
    if (colorScheme === "dark")
      axe.withRules([
        "color-contrast",
        "link-in-text-block",
        "scrollable-region-focusable",
        "button-name",
        "link-name",
      ]);
    const serious = (await axe.analyze()).violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    const found = serious.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} at ${width}`).toBe(width);
  }
}

test("no page, tab or dialog has a serious finding, overflows a phone or breaks the policy", async ({ open }) => {
  await check(await open(null, `${dashboard.url}/setup?token=unknown`), "/setup");
  const admin = await dashboard.person("admin");
  const id = await reviewed(admin.caller, "Round percentages", { verdict: { findings: [FINDING] } });
  const [asking, stopped] = [await requested(admin.caller, "Speed it up"), await requested(admin.caller, "Tidy it")];
  await report(asking, { type: "ask", questions: ["How much?"] });
  await report(stopped, { type: "stop", reason: { code: "agent.exited", message: "The planner exited." } });
  const proposal = await proposed(admin.caller, "Rename the parser");
  const attachments = [(await attachFile(admin.caller, "screen.png", PNG)).id];
  await admin.call(`/tasks/${id}/comments`, { text: "It looks **right**.", attachments });
  await admin.call(`/tasks/${id}/comments`, { finding: { id: "F1", stance: "agree" } });
  await recordUsage(id, "s", {
    role: "coder",
    model: "model-a",
    ms: 1,
    turns: 1,
    tokens: 9,
    cost: { amount: 1, currency: "USD" },
  });

  const invitation = await admin.call("/invitations", { email: "invited@example.com", role: "member" });
  const reset = await admin.call(`/people/${admin.email}/reset`, {});
  const outside = await open(null, `${dashboard.url}/sign-in`);
  for (const address of [outside.url(), invitation.url, reset.url]) {
    await visit(outside, address);
    await check(outside, new URL(address).pathname);
  }

  const page = await open(admin, "/");
  const pages = allPages().filter((path) => !ENTRY.includes(path));
  for (const path of [
    ...pages.flatMap((path) =>
      path.includes("[id]") ? [asking, stopped, proposal].map((task) => path.replace("[id]", task)) : path,
    ),
    "/nowhere",
  ]) {
    await visit(page, path);
    await check(page, path);
  }

  await visit(page, `/tasks/${id}`);
  await expect(page.getByText("part * 100 / whole")).toBeVisible();
  await check(page, "The acceptance card");
  for (const tab of await page.getByRole("tablist", { name: "Evidence" }).getByRole("tab").allInnerTexts()) {
    await openTab(page, tab);
    await check(page, `The ${tab} tab`, "[role=tabpanel]");
  }
  for (const trigger of ["Request changes…", "Command palette"]) {
    await expect((await openDialog(page, trigger)).locator("textarea, [role=combobox]")).toBeVisible();
    await check(page, trigger, "[role=dialog]");
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
});

test("an inline script without the page's nonce does not run", async ({ page }) => {
  await page.route("**/sign-in", async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace("</head>", "<script>window.ran = true</script></head>"),
    });
  });
  const refusal = page.waitForEvent("console", (message) => /Content.Security.Policy/.test(message.text()));
  await visit(page, `${dashboard.url}/sign-in`);
  await refusal;
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});
