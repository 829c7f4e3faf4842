import { type Browser, test as base, expect, type Page } from "@playwright/test";
import { type Installation, PASSWORD, startInstallation } from "../../testing/installation";
import type { Person } from "../../testing/person";

interface Team {
  installation: Installation;
  admin: Person;
  repo: Awaited<ReturnType<Installation["addRepository"]>>;
}

/** One installation serves the tests that ask for `team`, so that they share a warm Gradle daemon. */
export const test = base.extend<{ pageOf(person: Person, path: string): Promise<Page> }, { team: Team }>({
  team: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const installation = await startInstallation();
      const admin = await installation.person("admin");
      await use({ installation, admin, repo: await installation.addRepository("calculator") });
      await installation.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  pageOf: async ({ browser }, use) => {
    const errors: string[] = [];
    await use((person, path) => signedInPage(browser, person, path, errors));
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors).toEqual([]);
  },
});

async function signedInPage(browser: Browser, person: Person, path: string, errors: string[]) {
  const page = await browser.newPage({ baseURL: person.url });
  page.on("pageerror", ({ message }) => errors.push(message));
  await page.goto(path);
  await signIn(page, person.email);
  await expect(page).toHaveURL(path);
  return page;
}

export async function signIn(page: Page, email: string, password = PASSWORD) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await press(page, "Sign in");
}

export function press(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function region(page: Page, name: string) {
  return page.getByRole("region", { name, exact: true });
}

export function expectState(page: Page, words: string) {
  return expect(page.getByRole("status", { name: "State" })).toHaveText(words);
}

/** A click that comes before the page's script has loaded does nothing, so it is repeated. */
export async function openDialog(page: Page, trigger: string) {
  const dialog = page.getByRole("dialog");
  await expect(async () => {
    if (!(await dialog.isVisible())) await press(page, trigger);
    await expect(dialog).toBeVisible({ timeout: 1000 });
  }).toPass();
  return dialog;
}

export async function confirm(page: Page, trigger: string, button: string, text?: string) {
  const dialog = await openDialog(page, trigger);
  if (text) await dialog.getByRole("textbox").fill(text);
  await press(page, button);
  await expect(dialog).toBeHidden();
}

export async function openTab(page: Page, name: string) {
  const panel = page.getByRole("tabpanel", { name });
  await expect(async () => {
    await page.getByRole("tab", { name }).click();
    await expect(panel).toBeVisible({ timeout: 1000 });
  }).toPass();
  return panel;
}

/** A decision leads on to the next item; this follows the link back to the task. */
export async function comeBack(page: Page) {
  const link = page.getByRole("status", { name: "Just done" }).getByRole("link");
  const task = new URL(await link.getAttribute("href"), page.url()).href;
  await expect(page).not.toHaveURL(task);
  await link.click();
  await expect(page).toHaveURL(task);
}
