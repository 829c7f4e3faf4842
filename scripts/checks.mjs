import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { root } from "./dependencies.mjs";
import { generateClients } from "./schema.mjs";
import { TEST_TOOLS } from "./tools/catalog.mjs";
import { ensureTools } from "./tools/ensure.mjs";

const run = execa({ cwd: root, preferLocal: true, stdio: ["ignore", "inherit", "inherit"], reject: false });

const vitest = (report, ...args) =>
  run("vitest", ["run", ...args, "--reporter=default", "--reporter=json", `--outputFile.json=${report}`]);

const CHECKS = {
  Lint: () => run("biome", ["check", "--error-on-warnings"]),
  Types: () => generateClients().then(() => run("tsc")),
  Build: () => run(process.execPath, ["scripts/build.mjs", "--if-stale"]),
  "Unit and integration tests": vitest,
  "Browser tests": (report) =>
    run("playwright", ["test", "--config=e2e/playwright.config.ts", "--reporter=list,json"], {
      env: { PLAYWRIGHT_JSON_OUTPUT_FILE: report },
    }),
};

const REAL_CHECKS = { Build: CHECKS.Build, "Real programs and registries": (report) => vitest(report, "--mode=real") };

/** Goes on past a failure. The counts are of tests; a check that fails with no failing test counts as one failure. */
export async function runChecks({ real }) {
  // The tests would otherwise write to the developer's own database.
  delete process.env.DATABASE_URL;
  await ensureTools(TEST_TOOLS);
  await ensureOpenCode();
  const reports = mkdtempSync(join(tmpdir(), "countersign-reports-"));
  const total = { passed: 0, failed: 0, skipped: 0 };
  const failedChecks = [];
  for (const [name, check] of Object.entries(real ? REAL_CHECKS : CHECKS)) {
    console.log(`\n== ${name}`);
    const report = join(reports, `${name}.json`);
    const { failed } = await check(report);
    const counts = countsIn(report);
    total.passed += counts.passed;
    total.failed += Math.max(counts.failed, failed ? 1 : 0);
    total.skipped += counts.skipped;
    if (failed) failedChecks.push(name);
  }
  rmSync(reports, { recursive: true });
  if (failedChecks.length > 0) console.log(`\nFailed: ${failedChecks.join("; ")}`);
  return total;
}

/** Reads vitest's or Playwright's report. A test that passed only on a retry has failed. */
function countsIn(file) {
  if (!existsSync(file)) return { passed: 0, failed: 0, skipped: 0 };
  const { stats, numPassedTests, numFailedTests, numPendingTests } = JSON.parse(readFileSync(file, "utf8"));
  if (stats) return { passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped };
  return { passed: numPassedTests, failed: numFailedTests, skipped: numPendingTests };
}

/** Until its install script has linked the binary for this machine, `opencode` is a short placeholder. */
async function ensureOpenCode() {
  const folder = join(root, "node_modules", "opencode-ai");
  if (statSync(join(folder, "bin", "opencode.exe")).size > 1_000_000) return;
  // The script runs the binary once, which must not touch the developer's own OpenCode files.
  const home = mkdtempSync(join(tmpdir(), "countersign-home-"));
  await run(process.execPath, [join(folder, "postinstall.mjs")], { env: { HOME: home } });
  rmSync(home, { recursive: true });
}
