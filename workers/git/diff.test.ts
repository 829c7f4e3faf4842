import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { diffTrees, patchOf } from "./diff";
import { AWKWARD_PATHS, repository, write } from "./testing/repository";

test("the diff SHA is the hash of the documented command, whatever the user's settings", async () => {
  const { home, mirror, base, git, edit } = await repository();
  const tree = await edit({ "a.txt": null, "b.txt": "changed", "文 档": "a\n" });
  const command = `git diff-tree -r -z --raw --no-renames --no-abbrev --ignore-submodules=none ${base.tree} ${tree}`;
  const expected = createHash("sha256")
    .update(execSync(command, { cwd: mirror.gitDir }))
    .digest("hex");
  write(home, { ".gitconfig": "[diff]\nrenames = copies\nnoprefix = true\n[core]\nabbrev = 5\nautocrlf = true\n" });
  const moved = { mode: "100644", oid: git("rev-parse", "HEAD:a.txt") };
  expect(await diffTrees(mirror, base.commit, tree)).toEqual({
    diffSha: expected,
    changes: [
      { path: "a.txt", before: moved, after: null },
      { path: "b.txt", before: expect.anything(), after: expect.anything() },
      { path: "文 档", before: null, after: moved },
    ],
  });
});

test("a patch applies, shows its paths plainly, and shows text that attributes call binary", async () => {
  const { home, mirror, base, git, edit } = await repository({ ".gitattributes": "* binary\n", "a.txt": "a\n" });
  const tree = await edit({ "a.txt": "hidden?", ...Object.fromEntries(AWKWARD_PATHS.map((path) => [path, "x\n"])) });
  const patch = await patchOf(mirror, base.tree, tree);
  expect(patch).toContain("+hidden?");
  expect(patch).toContain("+++ b/文档/说明.txt");
  write(home, { "diff.patch": patch });
  git("apply", "--index", "../diff.patch");
  expect(git("write-tree")).toBe(tree);
});

test("a binary file is only named", async () => {
  const { mirror, base, edit } = await repository();
  const patch = await patchOf(mirror, base.tree, await edit({ "logo.png": "\0pixels" }));
  expect(patch).toMatch(/Binary files \/dev\/null and b\/logo.png differ\n$/);
});
