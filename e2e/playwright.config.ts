import { defineConfig } from "@playwright/test";
import which from "which";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
const executablePath = BROWSERS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
if (!executablePath) throw new Error(`None of ${BROWSERS.join(", ")} is on PATH; "npm test" installs one.`);

// Each file starts the built product, so `npm run build` must come first. The waits are long because Gradle is real.
export default defineConfig({
  testDir: "browser",
  outputDir: "../test-results",
  workers: 1,
  forbidOnly: true,
  timeout: 600_000,
  expect: { timeout: 120_000 },
  use: {
    launchOptions: { executablePath },
    viewport: { width: 1440, height: 900 },
    actionTimeout: 120_000,
    screenshot: "only-on-failure",
  },
});
