import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { type Installation, PASSWORD, startInstallation, writeFiles } from "../testing/installation";
import { addInstantRepository, feature } from "../testing/instant-build";
import { Person } from "../testing/person";
import { withDatabase } from "../testing/stored";
import { approvePlanning, tell } from "../testing/stories";
import { expectAccessible } from "./testing/axe";
import { confirm, openDialog, press, region } from "./testing/pages";
import { test, visit } from "./testing/staged";

let installation: Installation;
test.beforeAll(async () => {
  installation = await startInstallation();
});
test.afterAll(() => installation.stop());

async function addAuthenticator(page: Page) {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("WebAuthn.enable");
  const abilities = { hasResidentKey: true, hasUserVerification: true, isUserVerified: true };
  await cdp.send("WebAuthn.addVirtualAuthenticator", {
    options: { protocol: "ctap2", transport: "internal", ...abilities },
  });
}

test("a passkey is enrolled, signs in and accepts one diff, and the audit page finds an edit", async ({ open }) => {
  const byAddress = await installation.person("admin");
  const repo = await addInstantRepository(installation);
  writeFiles(installation.root, { "passkey.json": JSON.stringify({ acceptance: { passkey: true } }) });
  await installation.cli(["repo", "set", repo.name, "--settings", join(installation.root, "passkey.json")]);
  const ready = Promise.all(
    [feature("First"), feature("Second")].map(async ({ steps, proposal }) =>
      approvePlanning(byAddress, await tell(installation, byAddress, repo.name, { coder: steps, proposal })),
    ),
  );
  const url = installation.url.replace("127.0.0.1", "localhost");
  await expect(region(await open(byAddress, "/account"), "Passkeys")).toContainText(`open ${url} instead`);

  const admin = await Person.signIn(url, { email: byAddress.email, password: PASSWORD });
  const page = await open(admin, "/account");
  await addAuthenticator(page);
  const dialog = await openDialog(page, "Add a passkey…");
  await dialog.getByLabel("Name").fill("Laptop");
  await dialog.getByLabel("Your password").fill("not the password");
  await press(page, "Add the passkey");
  await expect(dialog.getByRole("alert")).toHaveText("The password is wrong.");
  await dialog.getByLabel("Your password").fill(PASSWORD);
  await press(page, "Add the passkey");
  await expect(region(page, "Passkeys").getByRole("listitem")).toContainText("Laptop");
  await expectAccessible(page, "account-passkey");

  const [first, second] = await ready;
  const began = Date.now();
  await page.context().clearCookies();
  await visit(page, `/tasks/${first.id}`);
  await expectAccessible(page, "sign-in-passkey");
  await press(page, "Sign in with a passkey");
  await expect(page).toHaveURL(`/tasks/${first.id}`);
  expect((await (await page.request.get("/api/auth/session")).json()).signedInAt).toBeGreaterThan(began);
  await expect(await openDialog(page, "Accept…")).toContainText("Your passkey then signs this diff");
  await expectAccessible(page, "accept-passkey");
  const sent = page.waitForRequest("**/decisions");
  await confirm(page, "Accept…", "Accept the result");
  const signed = (await sent).postDataJSON();
  expect((await admin.settled(first.id)).state).toBe("COMPLETED");
  writeFiles(installation.root, { key: (await admin.send("/audit/key")).text });
  const verified = await installation.cli([
    "verify",
    "HEAD",
    "--repo",
    repo.path,
    "--key",
    join(installation.root, "key"),
  ]);
  expect(verified.stdout).toContain("by admin@example.com with a passkey");

  const card = await admin.card(second.id, "acceptance");
  expect(card.diffSha).not.toBe(signed.diffSha);
  for (const more of [{}, { passkey: signed.passkey }, signed]) {
    expect(await admin.decideOn(card, more)).toMatchObject({
      status: 403,
      body: { error: { code: "forbidden.passkey" } },
    });
  }
  expect((await admin.settled(second.id)).state).toBe("AWAITING_HUMAN");

  await visit(page, "/account");
  await confirm(page, "Remove Laptop", "Remove the passkey");
  await visit(page, "/audit");
  await expect(page.getByRole("main").getByRole("listitem")).toContainText([
    "Admin removed a passkey",
    /Admin accepted the result of .*signed with a passkey/,
    "Admin added a passkey",
  ]);
  await press(page, "Check the histories");
  await expect(page.getByRole("main").getByRole("status")).toContainText("1 signed record all agree");
  await withDatabase(installation, (db) => db.task.update({ where: { id: second.id }, data: { title: "Edited" } }));
  await press(page, "Check the histories");
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    `${second.id} Its row differs from its events, in title`,
  );
  await expectAccessible(page, "audit-check");
});
