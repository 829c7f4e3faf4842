import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { beforeEach, expect, test } from "vitest";

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "countersign-tools-"));
  return () => rmSync(home, { recursive: true });
});

function program(path: string, script: string) {
  mkdirSync(join(home, path, ".."), { recursive: true });
  writeFileSync(join(home, path), `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`, { mode: 0o755 });
}

/** Asks for Gradle on a machine whose PATH holds only the stand-in programs of this test. */
async function ensureGradle() {
  const script = `
    import { RUNNER_TOOLS } from "./catalog.mjs";
    import { ensureTools } from "./ensure.mjs";
    console.log(await ensureTools(RUNNER_TOOLS.filter(({ name }) => name.startsWith("Gradle"))));`;
  const env = { HOME: home, PATH: join(home, "bin") };
  return execa(process.execPath, ["--input-type=module", "-e", script], {
    cwd: import.meta.dirname,
    env,
    extendEnv: false,
  });
}

test("a Gradle that is too old is replaced for this user, once, and never from apt", async () => {
  program("bin/gradle", "echo Gradle 4.4.1");
  program("new-gradle", "echo Gradle 9.3.1");
  program("bin/apt-get", 'touch "$HOME/apt-ran"');
  program(
    "bin/micromamba",
    'echo ran >> "$HOME/runs"; while [ "$1" != --prefix ]; do shift; done; mkdir -p "$2/bin"; cp "$HOME/new-gradle" "$2/bin/gradle"',
  );
  expect(await ensureGradle()).toMatchObject({ stdout: "true", stderr: expect.stringContaining("To install Gradle") });
  expect(await ensureGradle()).toMatchObject({ stdout: "true", stderr: "" });
  expect(readFileSync(join(home, "runs"), "utf8")).toBe("ran\n");
  expect(existsSync(join(home, "apt-ran"))).toBe(false);
});

test("with no package manager, the line to run is printed", async () => {
  const stderr = expect.stringMatching(/install micromamba, then run this.*\n {2}micromamba create .* gradle=9\.3$/);
  expect(await ensureGradle()).toMatchObject({ stdout: "false", stderr });
});

test("an install that fails is not taken for a success", async () => {
  program("bin/brew", "exit 1");
  const stderr = expect.stringMatching(/Still missing: Gradle.*\n {2}brew install gradle$/);
  expect(await ensureGradle()).toMatchObject({ stdout: "false", stderr });
});
