import { expect } from "@playwright/test";
import { startForge } from "../../workers/forges/testing/stand-in";
import { startInstallation } from "../testing/installation";
import { addProtectedRepository, QUICK_POLLS } from "../testing/protected";
import { expectState, openDialog, openTab, press, region, test } from "./testing/pages";

test("an approver publishes from the queue, retries a refused push, and follows up a comment", async ({ pageOf }) => {
  const forge = await startForge("github");
  const installation = await startInstallation({ runner: { ...QUICK_POLLS, forges: forge.entry() } });
  try {
    const admin = await installation.person("admin");
    const { bare, request, accept, marker } = await addProtectedRepository(installation, admin, "app", forge);
    const id = await request("Rounding");
    const { commit, diffSha } = await accept(id);
    const branch = `countersign/${id}`;

    const page = await pageOf(admin, "/");
    await region(page, "Your turn").getByRole("link", { name: "Publish the commit" }).click();
    await expectState(page, "Waiting for your approval to publish");
    const dialog = await openDialog(page, "Publish…");
    for (const named of [`origin, at ${forge.remoteUrl}`, branch, diffSha]) await expect(dialog).toContainText(named);
    expect(await bare.tip(branch)).toBeNull();
    bare.refuse("refs/heads/countersign/*");
    await press(page, "Publish the commit");
    await expectState(page, "Could not publish");
    await expect(region(page, "Publication")).toContainText("is protected");
    bare.refuse();
    await press(page, "Retry");
    await expectState(page, "Published, not merged yet");

    forge.runs.push(
      { commit, name: "build", result: "passed" },
      { commit, name: "lint", result: "failed", summary: "One line is too long." },
    );
    const text = `<img src=x> Round half up, please. ${marker("HalfUp")}`;
    forge.comments.push({ pull: 1, author: "colleague", path: "src/main/java/calc/Rounding.java", line: 1, text });
    const pull = region(page, "Pull request #1");
    await expect(pull).toContainText("lint failed");
    await expect(pull).toContainText(text);
    await press(page, "Follow up the comment by colleague");
    await expectState(page, "Waiting for your proposal approval");
    await page.getByRole("link", { name: `Follows up ${id}` }).click();
    await expect(pull.getByRole("link", { name: "Followed up in" })).toBeVisible();

    Object.assign(forge.pulls[0], { mergeCommit: await bare.merge(branch), state: "merged" });
    await expectState(page, "Merged");
    await expect(await openTab(page, "History")).toContainText("Admin approved publishing");
  } finally {
    await installation.stop();
    await forge.stop();
  }
});
