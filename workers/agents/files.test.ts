import { mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { layFiles } from "./files";
import { rig } from "./testing/rig";

test.each([".agent", ".agent/auth.json"])("a link that an agent left at %s is replaced, not followed", async (path) => {
  const { root, home, write } = rig();
  const usersOwn = write("user/.agent/auth.json", "the user's own");
  mkdirSync(join(home, path, ".."), { recursive: true });
  symlinkSync(join(root, "user", path), join(home, path));

  const laid = join(await layFiles(home, ".agent", { "auth.json": "a copy" }), "auth.json");
  expect([usersOwn, laid].map((file) => readFileSync(file, "utf8"))).toEqual(["the user's own", "a copy"]);
  expect(statSync(laid).mode & 0o777).toBe(0o600);
});
