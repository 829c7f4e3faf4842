import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { createRepository } from "../create";
import { fetchTip, openMirror } from "../mirror";
import { editTree, writeBlob } from "../trees";

export const AWKWARD_PATHS = ["a b/c d.txt", "文档/说明.txt", "한글.txt", "-rf", "*.[ch]", ":(top)x", 'q"\\\n\t.txt'];

/** A scratch folder, which is also the home whose git settings count as the user's. */
export function scratchHome(): string {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "countersign git-")));
  vi.stubEnv("HOME", home);
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  const overrides = ["GIT_CONFIG_GLOBAL", "XDG_CONFIG_HOME", "GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL"];
  for (const name of [...overrides, "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"]) vi.stubEnv(name, undefined);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true, force: true });
  });
  return home;
}

export function write(folder: string, files: Record<string, string | Buffer>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function read(folder: string, path: string): string {
  return readFileSync(join(folder, path), "utf8");
}

export function script(path: string, body: string): string {
  write("/", { [path]: `#!/bin/sh\n${body}\n` });
  chmodSync(path, 0o755);
  return path;
}

export function gitIn(folder: string, ...args: string[]): string {
  return execFileSync("git", args, { cwd: folder, encoding: "utf8", stdio: "pipe" }).trimEnd();
}

/** A user's repository with one commit of `files`, and its mirror. */
export async function repository(files: Record<string, string | Buffer> = { "a.txt": "a\n", "b.txt": "b\n" }) {
  const home = scratchHome();
  const source = join(home, "source");
  write(source, files);
  await createRepository(source, { name: "Owner", email: "owner@example.com" });
  const mirror = await openMirror(join(home, "mirror.git"), source);
  const base = await fetchTip(mirror, "main");
  const git = (...args: string[]) => gitIn(source, ...args);

  function commit(changes: Record<string, string>) {
    write(source, changes);
    git("add", "--all");
    git("commit", "--message=By the user");
    return fetchTip(mirror, "main");
  }

  async function edit(changes: Record<string, string | null>, tree = base.tree) {
    const edits = Object.entries(changes).map(async ([path, content]) => ({
      path,
      entry: content === null ? null : await writeBlob(mirror, content),
    }));
    return editTree(mirror, tree, await Promise.all(edits));
  }

  return { home, source, mirror, base, git, commit, edit };
}

export function fault(code: string, text = "") {
  return { code, message: expect.stringContaining(text) };
}
