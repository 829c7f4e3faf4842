import { expect, test } from "vitest";
import { dropTaskBranch, showTaskBranch } from "./task-branch";
import { repository } from "./testing/repository";

const BRANCH = "countersign/TASK-1";

async function ready() {
  const repo = await repository();
  async function show(content) {
    const tree = await repo.edit({ "a.txt": content });
    return showTaskBranch(repo.mirror, { taskId: "TASK-1", baseCommit: repo.base.commit, tree, message: "Work\n" });
  }
  return { ...repo, show, drop: () => dropTaskBranch(repo.mirror, "TASK-1") };
}

test("the branch shows the latest work as one commit on the base, until it is dropped", async () => {
  const { base, git, show, drop } = await ready();
  git("config", "commit.gpgSign", "true");
  await show("first");
  const shown = await show("second");
  expect(shown).toEqual({ branch: BRANCH, commit: git("rev-parse", BRANCH) });
  expect([git("rev-parse", `${BRANCH}~`), git("show", `${BRANCH}:a.txt`)]).toEqual([base.commit, "second"]);
  await drop();
  await drop();
  expect(git("branch", "--list")).toBe("* main");
});

test("it is neither moved nor deleted while it is checked out or holds a person's commit", async () => {
  const { git, commit, show, drop } = await ready();
  const shown = await show("first");
  git("switch", BRANCH);
  expect(await show("first")).toEqual(shown);
  expect(await show("second")).toEqual({ kept: expect.stringContaining("checked out") });
  await drop();
  await commit({ "mine.txt": "mine" });
  git("switch", "main");
  expect(await show("second")).toEqual({ kept: expect.stringContaining("did not make") });
  await drop();
  expect(git("rev-parse", `${BRANCH}~`)).toBe(shown.commit);
});

test("a crash between the record and the move does not make the branch look like a person's", async () => {
  const { git, show } = await ready();
  const first = await show("first");
  await show("second");
  git("branch", "--force", BRANCH, first.commit);
  expect(await show("third")).toEqual({ branch: BRANCH, commit: git("rev-parse", BRANCH) });
});

test("a branch of the user's that takes the name is the reason given", async () => {
  const { git, show } = await ready();
  git("branch", "countersign");
  expect(await show("first")).toEqual({ kept: expect.stringContaining("'refs/heads/countersign' exists") });
});
