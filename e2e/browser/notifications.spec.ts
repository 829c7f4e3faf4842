import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { Webhook } from "standardwebhooks";
import { startMailServer, startReceiver } from "../../workers/notifications/testing/receivers";
import { type Installation, startInstallation } from "../testing/installation";
import type { Person } from "../testing/person";
import { seriousViolations } from "./testing/axe";
import { confirm, openDialog, press, region, signIn } from "./testing/pages";

let smtp: Awaited<ReturnType<typeof startMailServer>>;
let installation: Installation;
let admin: Person;

test.beforeAll(async () => {
  smtp = await startMailServer();
  installation = await startInstallation({ env: smtp.env() });
  admin = await installation.person("admin");
  // Its tasks stop at once, with no build.
  await admin.call("/repositories", { name: "gone", path: join(installation.root, "gone") });
});

test.afterAll(async () => {
  await installation?.stop();
  smtp?.stop();
});

test("an admin adds a channel, sees its secret once, tests it, reads its error and removes it", async ({ page }) => {
  const receiver = await startReceiver((response, count) => response.writeHead(count > 1 ? 500 : 200).end());
  await visit(page, "/notifications");
  const dialog = await openDialog(page, "Add a channel…");
  await dialog.getByLabel("Name").fill("Builds <b>");
  await dialog.getByLabel("Format").selectOption("JSON");
  await dialog.getByLabel("Address").fill(receiver.url);
  await expectAccessible(page, "add");
  await press(page, "Add");
  const secret = await page.getByText(/^whsec_/).innerText();

  const deliveries = region(page, "Recent deliveries");
  await press(page, "Send a test");
  await expect(deliveries).toContainText("Delivered");
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "test" });
  await admin.settled(await admin.request("gone", "Round half-cent totals up"));
  await press(page, "Send a test");
  await expect(deliveries).toContainText("The address answered 500.");
  await expectAccessible(page, "notifications");

  await page.reload();
  await expect(region(page, "Channels")).toContainText("Builds <b>");
  expect(await page.content()).not.toMatch(/whsec_|private-path/);
  await confirm(page, "Remove…", "Remove");
  await expect(region(page, "Channels")).toContainText("None yet");
  receiver.stop();
});

test("of several hidden tabs one listens and tells once, the next takes over, and a click opens the task", async ({
  context,
  page,
}) => {
  const shown: { title: string; tab: Page }[] = [];
  await context.grantPermissions(["notifications"]);
  await context.exposeBinding("report", ({ page: tab }, title) => shown.push({ title, tab }));
  // A headless browser has no desktop and hides no tab.
  await context.addInitScript(`
    Object.defineProperty(document, "hidden", { value: true });
    window.Notification = class extends Notification {
      constructor(...parts) { super(...parts); window.latest = this; report(this.title); }
    };`);
  const listening = (tab: Page) => tab.waitForResponse("**/api/v1/notifications");
  const streams: string[] = [];
  context.on("request", (request) => request.url().endsWith("/events") && streams.push(request.url()));

  await visit(page, "/account");
  await expect(page.getByLabel("In this browser")).toBeEnabled();
  await Promise.all([listening(page), page.getByLabel("In this browser").click()]);
  await Promise.all([page.waitForResponse("**/notifications/settings"), page.getByLabel("By e-mail").uncheck()]);
  await expectAccessible(page, "account");
  const other = await context.newPage();
  await other.goto(`${installation.url}/account`);
  await expect(other.getByLabel("In this browser")).toBeChecked();
  await expect(other.getByLabel("By e-mail")).not.toBeChecked();

  await admin.request("gone", "First");
  await expect.poll(() => shown.length).toBe(1);
  expect(streams).toHaveLength(1);
  await Promise.all([listening(other), page.close()]);
  const id = await admin.request("gone", "Second");
  await expect.poll(() => shown.at(-1)?.title).toBe("Blocked · Second");
  expect(shown.map(({ title, tab }) => [title, tab === other])).toEqual([
    ["Blocked · First", false],
    ["Blocked · Second", true],
  ]);
  expect(smtp.mails.filter(({ subject }) => /First|Second/.test(subject))).toEqual([]);

  const [opened] = await Promise.all([
    context.waitForEvent("page"),
    other.evaluate('latest.dispatchEvent(new Event("click"))'),
  ]);
  await expect(opened).toHaveURL(`${installation.url}/tasks/${id}`);
});

async function visit(page: Page, path: string) {
  await page.goto(installation.url + path);
  await signIn(page, admin.email);
  await expect(page).toHaveURL(installation.url + path);
}

/** The screenshots are for people to look at. */
async function expectAccessible(page: Page, name: string) {
  for (const colorScheme of ["dark", "light"] as const) {
    for (const width of [390, 1440]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      const path = test.info().outputPath(`${name}-${colorScheme}-${width}.png`);
      await page.screenshot({ path, fullPage: true, animations: "disabled" });
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
    }

    expect(await seriousViolations(page)).toEqual([]);
  }
}
