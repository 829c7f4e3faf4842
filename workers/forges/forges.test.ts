import { describe, expect, onTestFinished, test, vi } from "vitest";
import { forgeTokens } from "@/lib/config/runner";
import { fault, repository } from "@/workers/git/testing/repository";
import { openForge } from "./forge";
import { apiOf } from "./github";
import { observe } from "./observe";
import { siteOf } from "./site";
import { startForge, TOKEN } from "./testing/stand-in";

const DRAFT = { branch: "work", base: "main", title: "Fix it", body: "Why." };

async function standIn(kind) {
  const forge = await startForge(kind, kind === "gitlab" ? "group/sub/app" : "team/app");
  onTestFinished(() => forge.stop());
  await forge.bare.takeMainFrom((await repository()).source);
  await forge.bare.git("branch", "work", "main");
  return { forge, commit: await forge.bare.tip("work"), client: await openForge(forge.site()) };
}

describe.each(["github", "gitlab"])("on %s", (kind) => {
  test("a pull request is opened, found again in any state, and not confused with a fork's", async () => {
    const { forge, client, commit } = await standIn(kind);
    forge.pulls.push({ ...DRAFT, number: 1, fork: "stranger", state: "open" });
    expect(await client.find("work")).toBeUndefined();
    expect(await client.open(DRAFT)).toMatchObject({ number: 2, state: "open", head: commit, mergeCommit: null });
    expect(forge.pulls[1]).toMatchObject(DRAFT);
    await expect(client.open(DRAFT)).rejects.toMatchObject({
      code: "landing.forge_refused",
      detail: expect.stringContaining("already exists"),
    });
    Object.assign(forge.pulls[1], { state: "merged", mergeCommit: "abc" });
    expect(await client.find("work")).toMatchObject({ number: 2, state: "merged", mergeCommit: "abc" });
  });

  test("every page of checks and comments is read, our own status is set once, and a quiet poll is all 304", async () => {
    const { forge, client, commit } = await standIn(kind);
    forge.pageSize = 2;
    await client.open(DRAFT);
    for (const _ of ["once", "again"])
      await client.vouch({ commit, branch: "work", description: "Proved", link: forge.url });
    expect(forge.statuses).toEqual([{ commit, name: "countersign", state: "success", link: forge.url }]);
    forge.statuses.push({ commit, name: "outside", state: "pending" }, { commit, name: "outside", state: "success" });
    forge.runs.push(...["passed", "skipped", "pending"].map((result) => ({ commit, name: result, result })));
    forge.runs.push({ commit, name: "lint", result: "failed", summary: "Two\r\nfaults\0", url: "javascript:void(0)" });
    const said = [{}, { path: "a.txt", line: 3 }, { review: true }, { draft: true }, {}, {}];
    forge.comments.push(...said.map((more, at) => ({ pull: 1, author: "reviewer", text: `Said ${at}`, ...more })));

    const answers = new Map();
    const seen = await observe(await openForge(forge.site(), answers), 1);
    expect(seen.checks.map(({ name }) => name)).toEqual(["lint", "pending", "outside", "passed", "skipped"]);
    expect(seen.checks[0]).toMatchObject({ result: "failed", summary: "Two\nfaults\uFFFD", url: null });
    expect(seen.comments.map(({ text }) => text)).toEqual(["Said 0", "Said 1", "Said 2", "Said 4", "Said 5"]);
    expect(seen.comments[1].place).toBe("a.txt:3");
    forge.calls.length = 0;
    expect(await observe(await openForge(forge.site(), answers), 1)).toEqual(seen);
    expect(new Set(forge.calls.map(({ status }) => status))).toEqual(new Set([304]));
  });

  test("a long discussion is kept as its latest comments, each cut between words", async () => {
    const { forge, client } = await standIn(kind);
    await client.open(DRAFT);
    for (let at = 0; at < 350; at++)
      forge.comments.push({ pull: 1, author: "bot", text: `${at} ${`${TOKEN} `.repeat(200)}` });
    const { comments } = await observe(client, 1);
    expect(comments.map(({ text }) => Number.parseInt(text, 10))).toEqual([...Array(350).keys()].slice(250));
    expect(comments[0].text.replaceAll(`${TOKEN} `, "")).toBe("250 …");
  });

  test("a comment that begins a new page is seen", async () => {
    const { forge, client } = await standIn(kind);
    await client.open(DRAFT);
    forge.comments.push(...Array(100).fill({ pull: 1, author: "bot", text: "Earlier" }));
    await observe(client, 1);
    forge.comments.push({ pull: 1, author: "reviewer", text: "New" });
    expect((await observe(client, 1)).comments.at(-1).text).toBe("New");
  });

  test("each failure has its name", async () => {
    const { forge, client } = await standIn(kind);
    await expect(client.issue(9)).rejects.toMatchObject(fault("setup.forge_access", "404"));
    await expect((await openForge(forge.site({ token: undefined }))).issue(9)).rejects.toMatchObject(
      fault("setup.forge_access", "if it is private"),
    );
    forge.token = "renewed";
    await expect(client.find("work")).rejects.toMatchObject(fault("setup.forge_token", "expired"));
    forge.intercept = () => ({ status: 502, text: "Bad gateway" });
    await expect(client.find("work")).rejects.toMatchObject(fault("setup.forge_unreachable", "502"));
    forge.intercept = () => ({ headers: { "content-type": "text/html" }, text: "<p>Sign in</p>" });
    await expect(client.find("work")).rejects.toMatchObject(fault("setup.forge_unreachable", "web page"));
    forge.intercept = () => new Promise(() => {});
    await expect((await openForge(forge.site({ seconds: 0.05 }))).find("work")).rejects.toMatchObject(
      fault("setup.forge_unreachable", "timeout"),
    );
  });

  test("after a rate limit nothing is sent until its time has come", async () => {
    const { forge, client } = await standIn(kind);
    vi.setSystemTime(Date.now() - 602_000);
    onTestFinished(() => void vi.useRealTimers());
    forge.intercept = () => forge.limited(600);
    for (const _ of ["told", "remembered"])
      await expect(client.find("work")).rejects.toMatchObject(fault("limit.forge_rate", "UTC"));
    expect(forge.calls).toHaveLength(1);
    forge.intercept = () => undefined;
    vi.useRealTimers();
    expect(await client.find("work")).toBeUndefined();
  });

  test("a redirect is followed on the forge's own host, and the token goes to no other", async () => {
    const [{ forge, client }, other] = [await standIn(kind), await startForge(kind)];
    onTestFinished(() => other.stop());
    forge.issues[2] = { title: "Moved here", text: null };
    const redirectTo =
      (origin) =>
      ({ url }) =>
        url.pathname.endsWith("/1")
          ? { status: 301, headers: { location: origin + url.pathname.replace(/1$/, "2") } }
          : undefined;
    forge.intercept = redirectTo(forge.url);
    expect(await client.issue(1)).toEqual({ title: "Moved here", text: "" });
    forge.intercept = redirectTo(other.url);
    await expect(client.issue(1)).rejects.toMatchObject(fault("setup.forge_address"));
    expect(other.calls).toEqual([]);
  });
});

test("GitHub's check runs that the token may not read are said to be so", async () => {
  const { forge, client } = await standIn("github");
  await client.open(DRAFT);
  forge.intercept = ({ url }) =>
    url.pathname.endsWith("check-runs") ? { status: 403, json: { message: "Resource not accessible" } } : undefined;
  expect((await observe(client, 1)).checks).toMatchObject([{ summary: expect.stringContaining("may not read") }]);
});

test("GitLab's jobs on the merged result count as the merge request's", async () => {
  const { forge, client } = await standIn("gitlab");
  await client.open(DRAFT);
  forge.pulls[0].tested = "abc";
  forge.runs.push({ commit: "abc", name: "test", result: "failed" });
  expect((await observe(client, 1)).checks).toMatchObject([{ name: "test", result: "failed" }]);
});

test("GitLab's confidential issues are refused", async () => {
  const { forge, client } = await standIn("gitlab");
  forge.issues[1] = { title: "Private", text: "Private", confidential: true };
  await expect(client.issue(1)).rejects.toMatchObject(fault("setup.issue", "confidential"));
});

test("a token belongs to its exact host", () => {
  vi.stubEnv("COUNTERSIGN_FORGE_GITHUB_TOKEN", "public\n");
  vi.stubEnv("WORK_TOKEN", "work");
  onTestFinished(() => void vi.unstubAllEnvs());
  const forges = {
    "Git.Example.com": { kind: "gitlab", url: "https://git.example.com/lab/", tokenEnv: "WORK_TOKEN" },
    "gitlab.com": { kind: "none" },
  };
  const config = { forges, remotes: {} };
  expect(siteOf("git@github.com:team/app.git", config)).toMatchObject({
    url: "https://github.com",
    project: "team/app",
    token: "public",
  });
  for (const url of ["https://git.example.com/lab/a/b/c.git", "ssh://git@git.example.com:2222/a/b/c"]) {
    expect(siteOf(url, config)).toMatchObject({ url: "https://git.example.com/lab", project: "a/b/c", token: "work" });
  }
  const others = [
    "https://github.com.example.com/a/b",
    "https://github.com@example.com/a/b",
    "git@gitlab.com:a/b",
    "/srv/github.com/a",
  ];
  expect(others.map((url) => siteOf(url, config))).toEqual([null, null, null, null]);
  expect(forgeTokens(config)).toEqual(["public", "work"]);
  expect(["https://github.com", "https://team.ghe.com", "https://git.example.com"].map(apiOf)).toEqual([
    "https://api.github.com",
    "https://api.team.ghe.com",
    "https://git.example.com/api/v3",
  ]);
});
