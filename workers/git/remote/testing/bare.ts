import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";

const env = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "Colleague",
  GIT_AUTHOR_EMAIL: "colleague@example.com",
  GIT_COMMITTER_NAME: "Colleague",
  GIT_COMMITTER_EMAIL: "colleague@example.com",
};

/** A real bare repository that refuses pushes to main. Its methods are what colleagues and a forge's buttons do to it. */
export async function bareRemote(path: string) {
  const work = `${path}.work`;
  const run = async (cwd: string, ...args: string[]) => (await execa("git", args, { cwd, env })).stdout;
  const git = (...args: string[]) => run(path, ...args);
  const hook = (name: string, body: string) => {
    mkdirSync(join(path, "hooks"), { recursive: true });
    writeFileSync(join(path, "hooks", name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  };
  const refuse = (pattern = "refs/heads/main") =>
    hook("update", `case $1 in refs/heads/main|${pattern}) echo "$1 is protected" >&2; exit 1 ;; esac`);
  await run(dirname(path), "init", "--bare", "--initial-branch=main", path);
  refuse();

  /** Works on a checkout of `from`, and moves `branch` to the result, past the protection. */
  async function change(branch: string, from: string, act: () => Promise<unknown>) {
    if (!existsSync(work)) await git("worktree", "add", "--detach", work, from);
    await run(work, "checkout", "--detach", from);
    await act();
    const commit = await run(work, "rev-parse", "HEAD");
    await git("update-ref", `refs/heads/${branch}`, commit);
    return commit;
  }

  return {
    path,
    git,
    hook,
    refuse,
    refs: () => git("for-each-ref", "--format=%(refname) %(objectname)"),
    tip: async (branch: string) =>
      (await git("for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`)) || null,
    takeMainFrom: (checkout: string) => git("fetch", "--no-tags", checkout, "+main:main"),
    commit: (files: Record<string, string>, branch = "main", from = branch) =>
      change(branch, from, async () => {
        for (const [file, text] of Object.entries(files)) {
          mkdirSync(dirname(join(work, file)), { recursive: true });
          writeFileSync(join(work, file), text);
        }
        await run(work, "add", "--all");
        await run(work, "commit", "--message=By a colleague");
      }),
    merge: (branch: string, how = "squash", into = "main") =>
      change(into, into, async () => {
        if (how === "rebase") return run(work, "cherry-pick", branch);
        await run(work, "merge", "--no-edit", { squash: "--squash", merge: "--no-ff", ff: "--ff-only" }[how], branch);
        if (how === "squash") await run(work, "commit", "--message=Squashed, with a new message");
      }),
    revert: (commit: string) => change("main", "main", () => run(work, "revert", "--no-edit", commit)),
  };
}
