import { createServer, request } from "node:http";
import { expect } from "@playwright/test";
import { FINDING, proposed, report, requested, reviewed } from "../testing/staging";
import { scriptOf } from "../testing/stories";
import { expectState, openTab, press, region } from "./testing/pages";
import { PNG, sharedDashboard, test, visit } from "./testing/staged";

const dashboard = sharedDashboard();

test("two people pass a task between them, and one works through the queue by keyboard", async ({ open }) => {
  const [author, peer] = [await dashboard.person("approver", "Author"), await dashboard.person("approver", "Peer")];
  const first = await reviewed(author.caller, "Round percentages", { verdict: { findings: [FINDING] } });
  const second = await proposed(author.caller, "Rename the parser");
  const [page, peers] = [await open(author, "/"), await open(peer, "/")];
  const { keyboard } = peers;

  await test.step("a row says what is asked, why, its size and its risk", async () => {
    await expect(page).toHaveTitle(/^\(2\) Queue/);
    const row = region(page, "Your turn").getByRole("link", { name: first });
    await expect(row).toContainText(/You asked for it · 1 file, \+1 −1.*Open P2 finding.*Accept the result/);
    await expect(region(peers, "Waiting on others").getByRole("link")).toHaveCount(2);
  });

  await test.step("assigning a task moves it to the other's turn, live", async () => {
    for (const id of [first, second]) {
      await visit(page, `/tasks/${id}`);
      await page.getByLabel("Assigned to").selectOption("Peer");
      await expect(region(peers, "Your turn").getByRole("link", { name: id })).toContainText("Assigned to you");
    }
    await expect(peers).toHaveTitle(/^\(2\) Queue/);
    await expectState(page, "Waiting for proposal approval");
  });

  await test.step("keys move, open and go back, and are only letters in a field", async () => {
    for (const key of "jjjko") await keyboard.press(key);
    await expect(peers).toHaveURL(`/tasks/${first}`);
    await peers.getByLabel("Add to the discussion").pressSequentially("juar?/");
    await expect(peers.getByLabel("Add to the discussion")).toHaveValue("juar?/");
    await peers.getByRole("heading", { level: 1 }).click();
    await keyboard.press("u");
    await expect(peers).toHaveURL("/");
    await keyboard.press("?");
    await expect(peers.getByRole("dialog")).toContainText("Up to the queue");
    await keyboard.press("Escape");
    await expect(peers.getByRole("dialog")).toBeHidden();
  });

  await test.step("the palette finds a task, and a key opens a dialog and decides nothing", async () => {
    await keyboard.press("Control+k");
    await peers.getByRole("dialog").getByRole("combobox").fill("percentages");
    await expect(peers.getByRole("option", { name: first })).toHaveAttribute("aria-selected", "true");
    await keyboard.press("Enter");
    await expectState(peers, "Waiting for your acceptance");
    await expect(peers.getByLabel("Add to the discussion")).toHaveValue("juar?/");
    await keyboard.press("r");
    await expect(peers.getByRole("dialog")).toContainText("Request changes to the result");
    await keyboard.press("Escape");
    await expect(peers.getByRole("dialog")).toBeHidden();
    for (const key of "aaa") await keyboard.press(key);
    await expect(peers.getByRole("dialog")).toContainText(first);
    expect((await peer.call(`/tasks/${first}`)).state).toBe("AWAITING_HUMAN");
  });

  await test.step("deciding opens the next item, with a way back", async () => {
    await press(peers, "Accept the result");
    await expect(peers).toHaveURL(`/tasks/${second}`);
    const done = peers.getByRole("status", { name: "Just done" });
    await expect(done).toContainText("You accepted the result.");
    await done.getByRole("link", { name: "Back to Round percentages" }).click();
    await expectState(peers, "Landing");
    await expect(await openTab(peers, "History")).toContainText("Author assigned it to Peer");
    await expect(peers.getByRole("tabpanel")).not.toContainText("Waived RED");
  });

  await test.step("a filter is in the address", async () => {
    await requested(author.caller, "Keep this one");
    await visit(peers, "/tasks");
    await peers.getByLabel("Assignee").selectOption("Assigned to Author");
    await expect(peers).toHaveURL(/assignee=author%40example\.com/);
    await expect(peers.locator("[data-row]")).toHaveText([/Keep this one/]);
    await peers.getByRole("heading", { level: 1 }).click();
    await keyboard.press("/");
    await expect(peers.getByRole("searchbox")).toBeFocused();
  });
});

for (const behind of ["no proxy", "a proxy that holds every answer until it ends"]) {
  test(`eight visible tabs load and stay current behind ${behind}`, async ({ open }) => {
    const buffered = behind !== "no proxy";
    const member = await dashboard.person("member", buffered ? "Remote" : "Local");
    const proxy = await bufferingProxy(dashboard.url);
    const address = `${buffered ? proxy.url : dashboard.url}/`;
    const tabs = [await open(member, address)];
    while (tabs.length < 8) {
      tabs.push(await tabs[0].context().newPage());
      await visit(tabs.at(-1), address);
    }
    for (const count of [1, 2]) {
      const id = await requested(member.caller, "Speed it up");
      await report(id, { type: "ask", questions: ["How much?"] });
      for (const tab of tabs) {
        await expect(region(tab, "Your turn").getByRole("link", { name: id })).toBeVisible();
        await expect(tab).toHaveTitle(`(${count}) Queue · Countersign`);
      }
    }
    proxy.close();
  });
}

test("a pasted image and a log outlast a reload, reach the planner, and are served inertly", async ({ team, open }) => {
  const { installation, admin } = team;
  const folder = `${installation.dataDir}/tasks/*/attachments`;
  const planner = [
    {
      steps: [
        { shell: `cat ${folder}/*.txt; head -c 4 ${folder}/*.png | tail -c 3` },
        { call: "ask_questions", input: { questions: ["Since when?"] } },
      ],
    },
  ];
  const marker = installation.script((name) => scriptOf({ planner }, name));
  const page = await open(admin, "/tasks/new?repo=calculator");
  const field = page.getByLabel("What should change?");
  await field.fill(`It **crashes**. ${marker}`);
  await field.evaluate(
    (area, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "screen.png"));
      area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...PNG],
  );
  await expect(page.getByRole("link", { name: "screen.png" })).toBeVisible();
  await page.locator("[type=file]").setInputFiles([
    { name: "dump.bin", mimeType: "text/plain", buffer: Buffer.from([0, 255]) },
    { name: "crash.html", mimeType: "text/html", buffer: Buffer.from("<script>alert(1)</script> FATAL at line 7\n") },
  ]);
  await expect(page.locator("form").getByRole("alert")).toContainText("dump.bin is neither");
  await expect(page.getByRole("link", { name: "crash.html" })).toBeVisible();

  await visit(page, "/tasks/new?repo=calculator");
  await press(page, "Preview");
  await expect(region(page, "Preview").getByRole("strong")).toHaveText("crashes");
  await press(page, "Send to the planner");
  const asked = region(page, "The planner asks");
  await expect(asked.locator("img")).toHaveJSProperty("naturalWidth", 1);
  await admin.heard(page.url().split("/").at(-1), /FATAL at line 7\nPNG/, "planner");
  const log = await page.request.get(await asked.getByRole("link", { name: "crash.html" }).getAttribute("href"));
  expect(log.headers()).toMatchObject({
    "content-type": "text/plain; charset=utf-8",
    "content-security-policy": expect.stringContaining("sandbox"),
    "x-content-type-options": "nosniff",
  });
});

async function bufferingProxy(target: string) {
  const server = createServer((incoming, outgoing) => {
    const onward = request(target + incoming.url, { method: incoming.method, headers: incoming.headers }, (answer) => {
      outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.toArray().then(
        (chunks) => outgoing.end(Buffer.concat(chunks)),
        () => outgoing.destroy(),
      );
    });
    incoming.pipe(onward).on("error", () => outgoing.destroy());
    outgoing.on("close", () => onward.destroy());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
