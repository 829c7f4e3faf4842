import { expect } from "@playwright/test";
import { addRepository } from "../../lib/commands/people/configure-repository";
import { recordHeartbeat, recordStop } from "../../lib/commands/runner/record-heartbeat";
import { startPostgres } from "../../lib/store/testing/postgres-server";
import { startDashboard } from "../testing/dashboard";
import { requested } from "../testing/staging";
import { expectAccessible } from "./testing/axe";
import { region } from "./testing/pages";
import { test } from "./testing/staged";

test("the runners page follows each runner's health, and an admin removes one that is gone", async ({ open }) => {
  const postgres = await startPostgres();
  process.env.DATABASE_URL = await postgres.createDatabase();
  const dashboard = await startDashboard();
  try {
    const admin = await dashboard.person("admin");
    const agents = [
      { name: "sonnet", model: "claude-sonnet", scripted: false },
      { name: "sample", model: null, scripted: true },
    ];
    const problem = { code: "setup.sandbox", message: "The sandbox does not start; install `bubblewrap`." } as const;
    await recordHeartbeat("mac/studio <b>", { agents, slots: 4, sandbox: "off", problem: null });
    await recordHeartbeat("broken", { agents: [], slots: 1, sandbox: "required", problem });
    await addRepository(admin.caller, { name: "android", path: "/srv/android", runner: "mac/studio <b>" });

    const page = await open(admin, "/runners");
    const studio = region(page, "mac/studio <b>");
    await expect(studio).toContainText(/4 slots.*Sandbox off.*sonnet.*android idle/s);
    await expect(region(page, "broken")).toContainText("The sandbox does not start");
    await requested(admin.caller, "Fix it.", "android");
    await expect(studio).toContainText(/android 1 (under way|waiting)/);
    await recordStop("mac/studio <b>");
    await expect(studio).toContainText(/Offline.*android 1 waiting/s);
    await expectAccessible(page, "runners");

    await studio.getByRole("button", { name: "Remove…" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Remove", exact: true }).click();
    await expect(studio).toBeHidden();
    await expect(page.getByText(/No runner serves android/)).toBeVisible();
  } finally {
    await dashboard.stop();
    delete process.env.DATABASE_URL;
    await postgres.stop();
  }
});
