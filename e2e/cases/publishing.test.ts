import { renameSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { writeFiles } from "../testing/installation";
import { useInstantTeam } from "../testing/instant-team";
import { addProtectedRepository, QUICK_POLLS } from "../testing/protected";
import { approvePlanning } from "../testing/stories";

const team = useInstantTeam({ runner: QUICK_POLLS });
const protectedRepository = (name) => addProtectedRepository(team.installation, team.admin, name);

test("a change starts from the remote, stays local until it is published, and frees its dependent once it is merged", async () => {
  const { admin, installation } = team;
  const { bare, git, request, publish, commit } = await protectedRepository("plain");
  await commit("Not pushed", { "local.txt": "mine\n" });
  await expect(git("push", "origin", "main")).rejects.toThrow("is protected");
  const local = await git("rev-parse", "main");
  await bare.commit({ "before.txt": "theirs\n" });
  const id = await request("First");
  const dependent = await request("Second", { dependsOn: [id] });
  await approvePlanning(admin, id);
  const tip = await bare.commit({ "meanwhile.txt": "theirs\n" });
  const untouched = await bare.refs();

  const accepted = await admin.decide(id, "acceptance");
  const branch = `countersign/${id}`;
  expect(accepted).toMatchObject({ state: "COMPLETED", gate: "publish", turn: "person" });
  expect(await git("rev-parse", branch, `${branch}^`, "main")).toBe([accepted.commit, tip, local].join("\n"));
  const card = await admin.card(id, "publish");
  expect(card).toMatchObject({ diffSha: accepted.diffSha, destination: { remote: "origin", url: bare.path, branch } });
  const member = await installation.person("member");
  expect((await member.send(`/tasks/${id}/cards`, { gate: "publish" })).status).toBe(403);
  expect((await admin.decideOn({ ...card, diffSha: "0".repeat(64) })).status).toBe(409);
  expect(await bare.refs()).toBe(untouched);

  // What a person adds to the branch afterwards was never accepted.
  await git("switch", branch);
  await commit("An afterthought", { "after.txt": "mine\n" });
  expect((await publish(id)).publication).toMatchObject({ stage: "published", pullRequest: null });
  const added = (await bare.refs()).split("\n").filter((row) => !untouched.includes(row));
  expect(added).toEqual([
    `refs/heads/${branch} ${accepted.commit}`,
    expect.stringMatching(/^refs\/notes\/countersign /),
  ]);
  expect((await admin.decideOn(card)).status).toBe(409);

  const clone = join(installation.root, "clone");
  await execa("git", ["clone", "--mirror", bare.path, clone]);
  writeFiles(installation.root, { "key.pem": (await installation.cli(["key", "export"])).stdout });
  const verified = await installation.cli([
    "verify",
    `main..${branch}`,
    "--repo",
    clone,
    "--key",
    join(installation.root, "key.pem"),
    "--require",
  ]);
  expect(verified.stdout).toContain(id);

  await installation.restart("SIGKILL");
  expect(await admin.call(`/tasks/${dependent}`)).toMatchObject({
    state: "PLANNING",
    waiting: expect.stringContaining(id),
  });
  const merge = await bare.merge(branch, "squash");
  const merged = await admin.until(id, ({ turn }) => turn === "final");
  expect(merged).toMatchObject({ state: "COMPLETED", words: "Merged", publication: { mergeCommit: merge } });
  await admin.settled(dependent);
  expect(await admin.card(dependent, "proposal")).toMatchObject({ baseCommit: merge });
});

test("each thing that goes wrong with the remote is a named stop that keeps the commit, and Retry goes on", async () => {
  const { admin } = team;
  const { bare, git, request, publish, retry } = await protectedRepository("stops");
  const away = () => renameSync(bare.path, `${bare.path}.away`);
  const back = () => renameSync(`${bare.path}.away`, bare.path);
  const id = await request("First");
  const branch = `countersign/${id}`;
  await approvePlanning(admin, id);
  const first = await bare.tip("main");
  const base = await bare.commit({ "leaked.txt": "dropped later\n" });

  away();
  expect(await admin.decide(id, "acceptance")).toMatchObject({
    state: "INTEGRATION_BLOCKED",
    reason: { code: "setup.remote_unreachable" },
  });
  back();
  await git("switch", branch);
  expect((await admin.act(id, "retry")).reason.code).toBe("landing.branch_in_use");
  await git("switch", "main");
  const { commit } = await admin.act(id, "retry");
  const stop = (code) => ({ state: "COMPLETED", commit, turn: "stopped", actions: ["retry"], reason: { code } });

  away();
  expect(await publish(id)).toMatchObject(stop("setup.remote_unreachable"));
  back();
  await bare.git("update-ref", "refs/heads/main", first);
  expect(await retry(id)).toMatchObject(stop("landing.base_gone"));
  await bare.git("update-ref", "refs/heads/main", base);
  bare.refuse("refs/heads/countersign/*");
  expect(await retry(id)).toMatchObject(stop("landing.push_refused"));

  // The approval named the address, so another one takes another approval.
  await git("remote", "set-url", "origin", `file://${bare.path}`);
  bare.refuse("refs/notes/*");
  expect(await retry(id)).toMatchObject({
    gate: "publish",
    publication: { destination: { url: `file://${bare.path}` } },
  });
  expect(await bare.tip(branch)).toBeNull();
  expect(await publish(id)).toMatchObject(stop("landing.push_refused"));
  bare.refuse();
  await bare.git("update-ref", "-d", `refs/heads/${branch}`);
  expect(await retry(id)).toMatchObject({ reason: null, publication: { stage: "published" } });
  expect([await git("rev-parse", branch), await bare.tip(branch)]).toEqual([commit, commit]);

  const dependent = await request("Second", { dependsOn: [id] });
  expect(await admin.decide(id, "abort")).toMatchObject({ state: "COMPLETED", words: "Given up" });
  expect(await admin.settled(dependent)).toMatchObject({
    state: "BLOCKED",
    reason: { message: expect.stringContaining(id) },
  });
});
