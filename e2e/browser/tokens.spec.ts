import { expect } from "@playwright/test";
import { seriousViolations } from "./testing/axe";
import { sharedDashboard, test } from "./testing/staged";

const dashboard = sharedDashboard();

async function expectFit(page, name) {
  for (const width of [390, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    await page.screenshot({ path: test.info().outputPath(`${name}-${width}.png`) });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
  expect(await seriousViolations(page)).toEqual([]);
}

test("a member makes a token that is shown once, and an admin revokes it", async ({ open }) => {
  const page = await open(await dashboard.person("member"), "/tokens");
  await expect(page.getByLabel("It may")).not.toContainText("reviewer");
  await page.getByLabel("Name").fill("<b>Nightly</b>");
  await page.getByRole("button", { name: "Make a token" }).click();
  const token = await page.getByLabel("The new token").inputValue();
  const status = async () =>
    (await fetch(`${dashboard.url}/api/v1/tasks`, { headers: { authorization: `Bearer ${token}` } })).status;
  await expect(page.getByRole("main").getByRole("listitem")).toContainText(/<b>Nightly<\/b>.*never used.*90 days/);
  expect(await status()).toBe(200);
  await expectFit(page, "tokens");
  await page.reload();
  expect(await page.content()).not.toContain(token);

  await expect((await open(await dashboard.person("approver"), "/tokens")).getByText("No tokens yet")).toBeVisible();
  const admins = await open(await dashboard.person("admin"), "/tokens");
  await admins.getByRole("button", { name: "Revoke…" }).click();
  await admins.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect(admins.getByText("No tokens yet")).toBeVisible();
  expect(await status()).toBe(401);
});

test("the reference shows a route's body, and leads to its answer", async ({ open }) => {
  const page = await open(await dashboard.person("viewer"), "/api-reference");
  const route = page.locator("details").filter({ hasText: "Request a task" });
  await route.locator("summary").click();
  await expect(route).toContainText(/write scope.*Idempotency-Key.*at most 100,000 characters/);
  await expectFit(page, "reference");
  await route.getByRole("link", { name: "Task", exact: true }).click();
  await expect(page.locator("#Task")).toBeVisible();
});
