import { expect } from "@playwright/test";
import { tell } from "../testing/stories";
import { expectState, press, region, signIn, test } from "./testing/pages";

test("signed out, no page and no route gives anything away", async ({ team, request }) => {
  const { url } = team.installation;
  const id = await tell(team.installation, team.admin, team.repo.name);
  for (const path of ["/", "/tasks", "/tasks/new", `/tasks/${id}`, "/reviews", "/repositories"]) {
    const page = await request.get(url + path, { maxRedirects: 0 });
    expect(page.headers().location, path).toMatch(/^\/sign-in/);
    expect(await page.text(), path).not.toMatch(/percentOf|calculator/);
  }
  const ofTask = ["", "/evidence", "/evidence/plan.md", "/evidence.zip", "/activity", "/history"].map(
    (path) => `/tasks/${id}${path}`,
  );
  for (const path of ["/tasks", "/events", "/repositories", "/repositories/calculator", ...ofTask]) {
    expect((await request.get(`${url}/api/v1${path}`)).status(), path).toBe(401);
  }
  expect(await (await request.get(`${url}/api/health`)).json()).toMatchObject({ status: "ok" });
});

test("a wrong password is named, and so is the limit on attempts", async ({ team, page }) => {
  const { email } = await team.installation.person("viewer", "Forgetful");
  await page.goto(`${team.installation.url}/sign-in`);
  for (let attempt = 1; attempt <= 11; attempt++) {
    await signIn(page, email, "not the password");
    await expect(page.getByLabel("Password")).toHaveValue("");
    await expect(page.locator("form").getByRole("alert")).toContainText(
      attempt <= 10 ? "password is wrong" : "Too many failed attempts",
    );
  }
  await expect(page.getByLabel("Email")).toHaveValue(email);
});

test("a viewer finds and reads a task, is offered nothing to change, and signs out", async ({ team, pageOf }) => {
  const viewer = await team.installation.person("viewer");
  const id = await tell(team.installation, team.admin, team.repo.name, {}, "Mind the halfpenny.");
  const page = await pageOf(viewer, "/tasks?q=unheard-of");
  await expect(page.getByRole("heading", { name: "No task matches" })).toBeVisible();
  await page.getByRole("searchbox").fill("HALFPENNY");
  await press(page, "Find");
  await page.getByRole("link", { name: id }).click();
  await expectState(page, "Waiting for proposal approval");
  await expect(region(page, "Decision")).toHaveText("Only an approver can decide this.");
  await expect(page.getByRole("button", { name: "Abort…" })).toBeHidden();
  for (const path of ["/tasks", "/repositories", "/sample", `/tasks/${id}/answers`, `/tasks/${id}/cards`]) {
    expect((await viewer.send(path, { gate: "proposal", answer: "Yes." })).status, path).toBe(403);
  }
  await press(page, "Sign out");
  await expect(page).toHaveURL("/sign-in");
  await page.goto("/tasks");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("a hidden tab closes its stream, and catches up when it is shown", async ({ team, pageOf }) => {
  const page = await pageOf(team.admin, "/tasks");
  await page.addInitScript(() => {
    window.EventSource = new Proxy(EventSource, {
      construct: (Real, [url]) => Object.assign(window, { stream: new Real(url) }).stream,
    });
  });
  await page.reload();
  const streamState = () => page.evaluate(() => ["connecting", "open", "closed"][window.stream?.readyState]);
  await expect.poll(streamState).toBe("open");
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  expect(await streamState()).toBe("closed");
  const id = await tell(team.installation, team.admin, team.repo.name);
  await team.admin.settled(id);
  await expect(page.getByRole("link", { name: id })).toBeHidden();
  await setHidden(false);
  await expect(page.getByRole("link", { name: id })).toBeVisible();
});
