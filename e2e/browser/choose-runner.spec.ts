import { expect } from "@playwright/test";
import { recordHeartbeat, recordStop } from "../../lib/commands/runner/record-heartbeat";
import { press, region } from "./testing/pages";
import { sharedDashboard, test, visit } from "./testing/staged";

const dashboard = sharedDashboard();

test("a runner is chosen only where there are several, and one that is offline can be swapped", async ({ open }) => {
  const admin = await dashboard.person("admin");
  const page = await open(admin, "/repositories");
  const form = page.getByRole("form", { name: "Add a repository" });
  await expect(form.getByRole("combobox")).toHaveCount(0);

  await recordHeartbeat("studio", { agents: [], sandbox: "required", problem: null });
  await recordStop("studio");
  await visit(page, "/repositories");
  await form.getByLabel("Path").fill("/srv/목록 (old)");
  await form.getByRole("combobox").selectOption("studio (offline)");
  await press(page, "Add");
  const detected = region(page, "What was detected");
  await expect(detected).toContainText("It waits for the runner studio, which is offline.");

  await detected.getByRole("combobox").selectOption("stage");
  await press(page, "Check again");
  await expect(detected).toContainText("The runner is reading the repository");
  expect((await admin.call("/repositories/목록 old")).runner).toBe("stage");
});
