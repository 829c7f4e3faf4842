import type { BrowserContext, Page } from "@playwright/test";
import { expect } from "@playwright/test";
import { type Dashboard, startDashboard } from "../../testing/dashboard";
import type { Person } from "../../testing/person";
import { test as base } from "./pages";

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

/** `open` gives a page that is signed in, has its scripts running, and fails the test if it breaks the policy. */
export const test = base.extend<{ open(person: Person | null, address: string): Promise<Page> }>({
  open: async ({ browser }, use) => {
    const faults: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async (person, address) => {
      const context = await browser.newContext({ baseURL: person?.url });
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on(
        "console",
        (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
      );
      context.on("dialog", (dialog) => faults.push(`A script ran: ${dialog.message()}`));
      await context.addCookies(person ? cookiesOf(person) : []);
      const page = await context.newPage();
      await visit(page, address);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

/** One dashboard for the file's tests. */
export function sharedDashboard() {
  const dashboard = {} as Dashboard;
  test.beforeAll(async () => void Object.assign(dashboard, await startDashboard()));
  test.afterAll(() => dashboard.stop());
  return dashboard;
}

/** Next adds its announcer once React has taken over the page, and so once keys and clicks work. */
export async function visit(page, address) {
  await page.goto(address);
  await page.locator("next-route-announcer").waitFor({ state: "attached" });
}

function cookiesOf({ headers, url }: Person) {
  return headers.cookie.split("; ").map((pair) => {
    const [name, value] = pair.split(/=(.*)/);
    return { name, value, url };
  });
}
