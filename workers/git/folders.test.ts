import { execSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diffTrees } from "./diff";
import { checkoutTree, snapshotFolder } from "./folders";
import { AWKWARD_PATHS, fault, read, repository, script, write } from "./testing/repository";
import { editTree } from "./trees";

const FILES = { ".gitignore": "build/\n*.log\n", "a.txt": "aaa\n", "src/main/b.txt": "b\n", "lib/c.txt": "c\n" };

async function checkedOut(files = FILES) {
  const repo = await repository(files);
  const [folder, state] = [join(repo.home, "work/folder"), join(repo.home, "work/state")];
  const tree = await editTree(repo.mirror, repo.base.tree, [
    { path: "module", entry: { mode: "160000", oid: repo.base.commit } },
  ]);
  const checkout = (wanted = tree) => checkoutTree(repo.mirror, wanted, folder, state);
  const snapshot = () => snapshotFolder(repo.mirror, folder, state);
  const changed = async (from = tree) =>
    (await diffTrees(repo.mirror, from, await snapshot())).changes.map(({ path }) => path);
  const sh = (command) => execSync(command, { cwd: folder, stdio: "pipe" });
  await checkout();
  return { ...repo, folder, state, tree, checkout, snapshot, changed, sh };
}

test("a checkout undoes all that a build did, but keeps the root .gradle and unchanged files", async () => {
  const { home, folder, state, checkout, sh } = await checkedOut();
  const listing = () => readdirSync(folder, { recursive: true }).sort();
  const [before, untouched] = [listing(), lstatSync(join(folder, ".gitignore")).ctimeMs];
  sh("cp -p a.txt ../a && echo bbb > a.txt && touch -r ../a a.txt && mv src ../outside && ln -s ../outside src");
  sh(
    "git init -q . && git init -q lib && git init -q nested && mkfifo lib/pipe && chmod +x lib/c.txt && chmod 500 lib",
  );
  write(folder, { "build/x": "", ".gradle/cache": "", "nested/.gradle/x": "", "module/x": "", "../outside/mine": "" });
  writeFileSync(Buffer.concat([Buffer.from(`${folder}/`), Buffer.from([0xff])]), "");
  write(state, { "index.lock": "" });
  await checkout();
  expect(listing()).toEqual([...before, ".gradle", ".gradle/cache"].sort());
  expect(read(folder, "a.txt")).toBe("aaa\n");
  expect(lstatSync(join(folder, "src")).isDirectory()).toBe(true);
  expect(lstatSync(join(folder, "lib/c.txt")).mode & 0o111).toBe(0);
  expect(lstatSync(join(folder, ".gitignore")).ctimeMs).toBe(untouched);
  expect(readdirSync(join(home, "work/outside"))).toEqual(["main", "mine"]);
});

test("a checkout moves between trees, also where only their line ends differ", async () => {
  const { folder, checkout, snapshot, edit } = await checkedOut();
  const tree = await edit({
    ".gitattributes": "a.txt eol=crlf",
    "lib/c.txt": null,
    lib: "file",
    "src/main/b.txt": null,
  });
  await checkout(tree);
  expect(readdirSync(folder)).toEqual([".gitattributes", ".gitignore", "a.txt", "lib"]);
  expect(read(folder, "a.txt")).toBe("aaa\r\n");
  expect(await snapshot()).toBe(tree);
});

test("a snapshot has each kind of change, by the tree's ignore rules and nobody else's", async () => {
  const { home, folder, changed, sh } = await checkedOut();
  write(home, { ".config/git/ignore": "*.txt", ".gitconfig": "[core]\nfileMode = false\n" });
  write(
    folder,
    Object.fromEntries([...AWKWARD_PATHS, "build/x", "new/x.log", "new/deep/y", ".gradle/x"].map((path) => [path, ""])),
  );
  sh(
    "cp -p a.txt ../a && echo bbb > a.txt && touch -r ../a a.txt && chmod +x lib/c.txt && git init -q build/dependency",
  );
  sh("mv src ../outside && ln -s ../outside src && rmdir module");
  const expected = [...AWKWARD_PATHS, "a.txt", "lib/c.txt", "new/deep/y", "src", "src/main/b.txt"];
  expect((await changed()).sort()).toEqual(expected.sort());
});

test("files committed with CRLF, or though ignored, are unchanged until they are really edited", async () => {
  const { folder, checkout, snapshot, edit, sh } = await checkedOut();
  const attributes = "*.txt text\n*.bat text eol=crlf\n";
  const files = { "dos.txt": "a\r\n", "mixed.bat": "a\r\nb\n", "run.bat": "a\n", "kept.log": "x" };
  const tree = await edit({ ".gitattributes": attributes, ...files });
  await checkout(tree);
  expect(await snapshot()).toBe(tree);
  sh("rm kept.log");
  write(folder, { "dos.txt": "b\r\n", "run.bat": "b\r\n" });
  expect(await snapshot()).toBe(await edit({ "dos.txt": "b\n", "run.bat": "b\n", "kept.log": null }, tree));
  write(folder, { "dos.txt": "a\r\n", "run.bat": "a\r\n", "kept.log": "x" });
  sh("touch -t 200101010000 *");
  expect(await snapshot()).toBe(tree);
});

test("a .git, filters and hooks in the folder run nothing", async () => {
  const { home, folder, changed, checkout, sh } = await checkedOut();
  const trap = script(join(folder, ".git/hooks/post-index-change"), `touch "${home}/ran"`);
  sh(`git init -q . && git config core.fsmonitor '"${trap}"' && git config filter.trap.clean '"${trap}"'`);
  write(folder, { ".gitattributes": "* filter=trap", "a.txt": "edited" });
  expect(await changed()).toEqual([".gitattributes", "a.txt"]);
  await checkout();
  expect(existsSync(join(home, "ran"))).toBe(false);
});

test("a FIFO is left out, and a file that became one or a folder is gone", async () => {
  const { changed, sh } = await checkedOut();
  sh("rm a.txt lib/c.txt && mkfifo a.txt pipe && mkdir lib/c.txt && touch lib/c.txt/d");
  expect(await changed()).toEqual(["a.txt", "lib/c.txt", "lib/c.txt/d"]);
});

test.each([
  ["git init -q new/inner", "scope.nested_repository", "new/inner/.git"],
  ["git init -q module", "scope.nested_repository", "module/.git"],
  ["mkfifo lib/.gitignore", "scope.special_file", "lib/.gitignore"],
  ["mkfifo .gitattributes", "scope.special_file", ".gitattributes"],
])("after %s the snapshot is refused by name, and a checkout recovers", async (command, code, path) => {
  const { tree, checkout, snapshot, sh } = await checkedOut();
  sh(command);
  await expect(snapshot()).rejects.toMatchObject(fault(code, path));
  await checkout();
  expect(await snapshot()).toBe(tree);
});

test("a file over 50 MB is refused by name, unless it is ignored", async () => {
  const { folder, changed, snapshot, sh } = await checkedOut();
  write(folder, { "大.bin": "" });
  truncateSync(join(folder, "大.bin"), 50 * 1024 * 1024 + 1);
  await expect(snapshot()).rejects.toMatchObject(fault("limit.file_size", "大.bin"));
  sh("mv *.bin big.log");
  expect(await changed()).toEqual([]);
});
