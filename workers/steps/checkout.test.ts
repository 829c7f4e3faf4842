import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { createRepository } from "@/workers/git/create";
import { fetchTip, openMirror } from "@/workers/git/mirror";
import { scratch, writeFiles } from "@/workers/sandbox/testing/scratch";
import { checkoutForBuild } from "./checkout";

test("a build can ask git for its version, finds none of the real history, and cannot change the next one's", async () => {
  const [path, folder, state] = [scratch({ file: "text" }), scratch(), scratch()];
  const git = async (cwd, ...args) =>
    (await execa("git", args, { cwd, env: { GIT_CONFIG_GLOBAL: "/dev/null" } })).stdout;
  await createRepository(path, { name: "Maintainer", email: "maintainer@example.com" });
  await git(path, "tag", "v2.1");
  const mirror = await openMirror(join(scratch(), "mirror"), path);
  const checkout = checkoutForBuild(mirror, (await fetchTip(mirror, "main")).tree);

  await checkout(folder, state);
  const version = await git(folder, "describe", "--dirty");
  expect(version).toMatch(/^v2\.1-1-g[\da-f]+$/);
  expect(await git(folder, "log", "--all", "--format=%an", "--name-only")).toBe("Countersign\nCountersign");

  writeFiles(folder, { ".git/HEAD": "spoilt" });
  await checkout(folder, state);
  expect(await git(folder, "describe", "--dirty")).toBe(version);
});
