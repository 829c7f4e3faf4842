import { mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { makeRepository, writeFiles } from "@/e2e/testing/installation";
import { findOffers } from "./offers";

async function checkout(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "countersign-offers-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return makeRepository(join(root, "app"), files);
}

test("ignored files that builds read are offered, and neither build output, links nor tracked files", async () => {
  const ignored = "build/\n*.log\n*.jks\nlocal.properties\ngoogle-services.json\n";
  const { path } = await checkout({ ".gitignore": ignored, "app/tracked.properties": "a=b" });
  writeFiles(path, {
    "app/src/démo/google-services.json": "{}",
    "app/my release.jks": "key",
    "build/made.properties": "a=b",
    "build.log": "",
    "local.properties": "sdk.dir=/opt/sdk\n",
    "app/local.properties": "sdk.dir=/opt/sdk\nMAPS_KEY=value\n",
  });
  symlinkSync(join(path, "build.log"), join(path, "link.jks"));
  expect((await findOffers(path, "main")).files).toEqual([
    "app/local.properties",
    "app/my release.jks",
    "app/src/démo/google-services.json",
  ]);
});

test("a remote is suggested only when the target tracks its branch of the same name", async () => {
  const { path, git } = await checkout();
  const tracking = async (remote, branch) => {
    await git("config", "branch.main.remote", remote);
    await git("config", "branch.main.merge", `refs/heads/${branch}`);
    return (await findOffers(path, "main")).remote;
  };
  await git("remote", "add", "upstream", join(path, "../remote.git"));
  expect((await findOffers(path, "main")).remote).toBeNull();
  expect(await tracking("upstream", "main")).toBe("upstream");
  expect(await tracking("upstream", "release")).toBeNull();
  expect(await tracking(".", "main")).toBeNull();
});
