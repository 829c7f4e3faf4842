import { expect, type Locator, type Page } from "@playwright/test";
import { type Installation, PASSWORD, startInstallation } from "../testing/installation";
import { Person } from "../testing/person";
import { expectAccessible } from "./testing/axe";
import { press, region, signIn, test } from "./testing/pages";
import { startProviders } from "./testing/providers";

let providers: Awaited<ReturnType<typeof startProviders>>;
let installation: Installation;
let admin: Person;

test.beforeAll(async () => {
  providers = await startProviders();
  installation = await startInstallation({ env: providers.env });
  admin = await installation.person("admin");
});
test.afterAll(async () => {
  await installation.stop();
  await providers.stop();
});

const alert = (page: Page) => page.getByRole("main").getByRole("alert");
const row = (page: Page, email: string) => region(page, "Accounts").getByRole("listitem").filter({ hasText: email });

async function manage(...step: Parameters<typeof attempt>) {
  await expect(await attempt(...step)).toBeHidden();
}

async function attempt(where: Locator, trigger: string, button: string, role?: string) {
  const dialog = where.page().getByRole("dialog");
  await expect(async () => {
    if (!(await dialog.isVisible())) await where.getByRole("button", { name: trigger }).click();
    await expect(dialog).toBeVisible({ timeout: 1000 });
  }).toPass();
  if (role) await dialog.getByLabel("Role").selectOption(role);
  await dialog.getByRole("button", { name: button, exact: true }).click();
  return dialog;
}

test("someone is invited, promoted, disabled with their page open, enabled and reset", async ({ pageOf, page }) => {
  const email = "guest+team@example.com";
  const people = await pageOf(admin, "/people");
  await expect(await attempt(row(people, admin.email), "Disable…", "Disable")).toContainText("is the last admin");
  await press(people, "Cancel");
  await expect(region(people, "Invite someone")).toContainText("--public-url");
  await people.getByLabel("Email").fill(email);
  await press(people, "Make a link");
  const invitation = await people.getByLabel(`Link for ${email}`).inputValue();
  await expect(region(people, "Open links")).toContainText("Invited as member · expires in 7 days");

  await page.goto(invitation);
  await expectAccessible(page, "join");
  await page.getByLabel("Name").fill("Guest");
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Create my account");
  await expect(page).toHaveURL(`${installation.url}/`);
  await page.goto(invitation);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  for (const path of ["/people", "/audit"]) {
    await page.goto(installation.url + path);
    await expect(page.getByRole("heading", { name: "This page is for admins" })).toBeVisible();
    expect(await page.content()).not.toContain(admin.email);
  }

  await page.goto(`${installation.url}/account`);
  await people.reload();
  await manage(row(people, email), "Role…", "Change the role", "approver");
  await expect(page.getByRole("main")).toContainText("Approver. Does all");

  const token = (await installation.cli(["token", "create", "--user", email])).stdout;
  const script = new Person(installation.url, email, { authorization: `Bearer ${token}` });
  const stream = await fetch(`${installation.url}/api/v1/events`, { headers: script.headers });
  expect(stream.status).toBe(200);
  await manage(row(people, email), "Disable…", "Disable");
  await stream.text();
  expect((await script.send("/tasks")).status).toBe(401);
  await expect(page).toHaveURL(/\/sign-in\?next=%2Faccount$/);
  await signIn(page, email);
  await expect(alert(page)).toContainText("Your account is disabled");

  await manage(row(people, email), "Enable…", "Enable");
  await manage(row(people, email), "Reset password…", "Make a reset link");
  const reset = await people.getByLabel(`Link for ${email}`).inputValue();
  await expect(region(people, "Open links")).toContainText("Password reset");
  await expectAccessible(people, "people");
  await page.goto(reset);
  await expectAccessible(page, "reset");
  await page.getByLabel("New password").fill("a second password");
  await press(page, "Set the password");
  await expect(page).toHaveURL(`${installation.url}/`);

  await people.goto("/audit");
  await expect(people.getByRole("main").getByRole("listitem")).toContainText([
    "Guest set a new password with a reset link",
    `Admin disabled ${email}`,
    "Role: from member to approver",
    "Guest accepted their invitation",
    `Admin invited ${email}`,
  ]);
  await expectAccessible(people, "audit");
});

test("changing a password keeps this session and ends the others", async ({ pageOf }) => {
  const elsewhere = await installation.person("member");
  const page = await pageOf(elsewhere, "/account");
  for (const current of ["not the password", PASSWORD]) {
    await page.getByLabel("Current password").fill(current);
    await page.getByLabel("New password").fill("a second password");
    await press(page, "Change the password");
    if (current !== PASSWORD) await expect(alert(page)).toHaveText("The current password is wrong.");
  }
  await expect(page.getByText("Your password was changed")).toBeVisible();
  expect((await elsewhere.send("/tasks")).status).toBe(401);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Your account" })).toBeVisible();
  await expectAccessible(page, "account");
});

test("an invitation is revoked, and an admin's token manages nothing", async ({ pageOf, page }) => {
  const { id, url } = await admin.call("/invitations", { email: "revoked@example.com", role: "viewer" });
  const token = (await installation.cli(["token", "create", "--user", admin.email])).stdout;
  const script = new Person(installation.url, admin.email, { authorization: `Bearer ${token}` });
  const routes = {
    POST: ["/invitations", `/people/${admin.email}/reset`, "/repositories", "/sample"],
    PATCH: [`/people/${admin.email}`, "/repositories/app"],
    DELETE: [`/invitations/${id}`, "/repositories/app"],
  };
  for (const [method, paths] of Object.entries(routes)) {
    for (const path of paths) expect((await script.send(path, {}, method)).body.error.code).toBe("forbidden.token");
  }
  const link = region(await pageOf(admin, "/people"), "Open links")
    .getByRole("listitem")
    .filter({ hasText: "revoked@" });
  await manage(link, "Revoke…", "Revoke");
  await page.goto(url);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
});

test("OIDC lets in an invited, verified address, and returns to the page that was asked for", async ({ page }) => {
  const email = "colleague@example.com";
  const asked = `${installation.url}/tasks?q=rounding`;
  const arrive = (claims: object) => {
    providers.visitor.oidc = { sub: "first", name: "Colleague", email, email_verified: true, ...claims };
    return page.getByRole("link", { name: "Continue with Example ID" }).click();
  };
  await page.goto(asked);
  await arrive({});
  await expect(alert(page)).toContainText("ask an admin to invite you");
  await expectAccessible(page, "sign-in");
  await admin.call("/invitations", { email, role: "approver" });
  await arrive({ email_verified: false });
  await expect(alert(page)).toContainText("has not verified");
  providers.oidc.once("beforeAuthorizeRedirect", ({ url }) => url.searchParams.set("error", "access_denied"));
  await arrive({});
  await expect(alert(page)).toContainText("cancelled or failed");
  await arrive({});
  await expect(page).toHaveURL(asked);

  await page.context().clearCookies();
  await page.goto(`${installation.url}/account`);
  await arrive({ sub: "second" });
  await expect(alert(page)).toContainText("linked to another account");
  await arrive({ email: "renamed@example.com" });
  await expect(page.getByRole("main")).toContainText(/Colleague.*colleague@example\.com.*Approver.*Example ID/);
});

test("GitHub signs in by any address that it verified, and by no other", async ({ page }) => {
  const arrive = (id: number, emails: { email: string; primary: boolean; verified: boolean }[]) => {
    providers.visitor.github = { id, emails };
    return page.getByRole("link", { name: "Continue with GitHub" }).click();
  };
  const personal = { email: "personal@example.com", primary: false, verified: true };
  await page.goto(`${installation.url}/account`);
  await arrive(1, [{ email: admin.email, primary: true, verified: false }, personal]);
  await expect(alert(page)).toContainText("ask an admin to invite you");
  await arrive(2, [
    { ...personal, primary: true },
    { email: admin.email, primary: false, verified: true },
  ]);
  await expect(page).toHaveURL(`${installation.url}/account`);
  await expect(page.getByRole("main")).toContainText("Password, GitHub");
});
