import { expect } from "@playwright/test";
import { decide, judge, proposed, report, reviewed, SOURCE, seal } from "../testing/staging";
import { openDialog, press, region } from "./testing/pages";
import { sharedDashboard, test, visit } from "./testing/staged";

const dashboard = sharedDashboard();

test("a request is scheduled after another, the queue says why it waits, and a cycle is refused", async ({ open }) => {
  const member = await dashboard.person("member");
  const first = await proposed(member.caller, "Parse amounts");
  const page = await open(member, "/tasks/new");
  await page.getByLabel("What should change?").fill("Round amounts");
  await page.getByText("Schedule and agents").click();
  await page.getByLabel("Priority").fill("3");
  await page.getByLabel("Depends on").fill(` ${first.toLowerCase()}, `);
  await page.getByLabel("Start coding no sooner than").fill("2999-01-01T22:00");
  await page.getByLabel("Coder").fill("claude:opus");
  await press(page, "Send to the planner");
  await expect(page.getByRole("link", { name: `After ${first}` })).toBeVisible();
  const second = page.url().split("/").at(-1);
  await expect((await openDialog(page, "Schedule…")).getByLabel("Start coding")).toHaveValue("2999-01-01T22:00");

  await report(second, { type: "wait", why: `Waiting for ${first} to land.` });
  await visit(page, "/");
  await expect(region(page, "Queued")).toContainText(
    new RegExp(`Round amounts.*Waiting for ${first} to land.*priority 3`),
  );

  await visit(page, `/tasks/${first}`);
  const dialog = await openDialog(page, "Schedule…");
  await dialog.getByLabel("Depends on").fill(second);
  await press(page, "Save");
  await expect(dialog.getByRole("alert")).toContainText("would wait for each other");
});

test("a card names likely overlaps, and a renewed acceptance starts from the last one", async ({ open }) => {
  const approver = await dashboard.person("approver");
  const rules = { acceptance: { approvals: 2, requesterMayAccept: true, passkey: false } };
  const id = await reviewed(approver.caller, "Round percentages", { rules });
  await proposed(approver.caller, "Rename the calculator", { terms: { allowedPaths: [SOURCE] } });
  await decide(approver.caller, id, "acceptance");
  await decide((await dashboard.person("admin")).caller, id, "acceptance", { decision: "request_changes" });
  await seal(id);
  await judge(id);

  const page = await open(approver, `/tasks/${id}`);
  await expect(region(page, "Acceptance")).toContainText(/Likely overlaps.*Rename the calculator.*Calculator\.java/);
  await expect(region(page, "Acceptance")).toContainText(
    /Since Approver accepted round 1.*0 would now land with other/,
  );
  await expect(page.getByLabel("Compare from")).toHaveValue("1");
  await expect(page.getByText("only what has changed since you accepted round 1")).toBeVisible();
});
