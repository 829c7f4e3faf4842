import { expect } from "@playwright/test";
import { ACKNOWLEDGE, newTest, startCoding, tell } from "../testing/stories";
import { seriousViolations } from "./testing/axe";
import { confirm, expectState, openTab, region, test } from "./testing/pages";

test("a person watches the coder's context, sends it a note, and rotates it when the context is full", async ({
  team,
  pageOf,
}) => {
  const { installation, admin, repo } = team;
  const id = await tell(installation, admin, repo.name, {
    coder: [
      { when: "that you took over from", steps: [{ say: "Carrying on." }, { hang: true }] },
      { when: "Write the test first.", steps: [newTest()] },
      { when: "Your turn ended", steps: [{ fail: "prompt is too long" }] },
      { steps: [{ say: "Reading." }, { usage: { used: 184_000, size: 200_000 } }, { hang: true }] },
    ],
    successor: [{ steps: ACKNOWLEDGE }],
  });
  await startCoding(admin, id);
  const page = await pageOf(admin, `/tasks/${id}`);
  const coder = region(page, "The coder");
  await expect(coder).toContainText("184K of 200K");

  await confirm(page, "Send a note…", "Send", "Write the test first.");
  await expect(region(page, "Why it stopped")).toContainText("context of the agent");
  await confirm(page, "Audit…", "Audit");
  await expect(coder).toContainText("Ready to rotate.");
  const supervision = await openTab(page, "Supervision");
  await supervision.getByText("The correction that was sent").click();
  await expect(supervision).toContainText(/1 file changed\..*RED is not recorded\..*Your turn ended/s);

  expect(await seriousViolations(page)).toEqual([]);

  await confirm(page, "Rotate…", "Rotate");
  await expect(coder).toContainText("It took over from scripted");
  await expectState(page, "Coding");
  await admin.heard(id, /Carrying on\./);
  await admin.decide(id, "abort");
});
