import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vitest/config";

/** The bundles import prompts and Gradle scripts as text, so tests do too. */
const textFiles: Plugin = {
  name: "text-files",
  enforce: "pre",
  load: (id) => (/\.(md|gradle|java)$/.test(id) ? `export default ${JSON.stringify(readFileSync(id, "utf8"))}` : null),
};

/** Heavy, or in need of a package registry: `npm run test:real` runs them, in the mode "real". */
const REAL = "{workers,cli,e2e}/**/*.real.test.ts";

export default defineConfig(({ mode }) => ({
  plugins: [textFiles],
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: [mode === "real" ? REAL : "{app,lib,workers,cli,scripts,e2e}/**/*.test.ts"],
    exclude: mode === "real" ? [] : [REAL],
    globalSetup: "scripts/bundle.mjs",
    testTimeout: mode === "real" ? 900_000 : 400_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    // Whole-path tests wait for the same two build slots, so more at once would only bring each nearer its time limit.
    maxConcurrency: 2,
    // It imports `next/server` with no extension, which only a bundler resolves.
    server: { deps: { inline: ["next-auth"] } },
  },
}));
