import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { SEED } from "@/lib/domain/testing/examples";
import { GIT_PASSWORD } from "@/workers/forges/testing/stand-in";
import { runningProcesses } from "@/workers/sandbox/processes";
import { fault, read, script } from "../testing/repository";
import { addressOf, pushUrl } from "./address";
import { fetchBranch } from "./fetch";
import { pushBranch } from "./push";
import { withoutCredentials } from "./reach";
import { accepted, BRANCH } from "./testing/accepted";

test("missing and wrong credentials stop at once, and the user's own helper gets through", async () => {
  const { remote, git, commit, forge, bare } = await accepted({ overHttp: true });
  const push = () => pushBranch(remote, BRANCH, commit);
  await expect(push()).rejects.toMatchObject(fault("setup.remote_credentials"));
  git("remote", "set-url", "origin", forge.remoteUrl.replace("//", "//maintainer:expired-secret@"));
  const refused = await push().catch((error) => error);
  expect(refused).toMatchObject(fault("setup.remote_credentials"));
  expect(refused.message + refused.detail + (await pushUrl(remote))).not.toContain("expired-secret");

  git("remote", "set-url", "origin", forge.remoteUrl);
  git("config", "credential.helper", `!echo username=maintainer; echo password=${GIT_PASSWORD} #`);
  await push();
  expect(await bare.tip(BRANCH)).toBe(commit);
});

test("a credential helper that waits for someone is ended at the time limit", async () => {
  const { remote, git, home } = await accepted({ overHttp: true, timeoutSeconds: 3 });
  git("config", "credential.helper", `!echo $$ >"${home}/pid"; exec sleep 600 #`);
  await expect(fetchBranch(remote, "main")).rejects.toMatchObject(fault("limit.remote_time", "3 s"));
  // On a busy machine the limit may come before the helper has started.
  const pid = existsSync(join(home, "pid")) && Number(read(home, "pid"));
  expect(runningProcesses().filter((running) => running.pid === pid)).toEqual([]);
});

test("the user's SSH command is used and may not ask, and its failures are told apart", async () => {
  const { remote, git, home } = await accepted();
  git("remote", "set-url", "origin", "git@forge.example.com:team/app.git");
  const sshSays = (words) =>
    vi.stubEnv("GIT_SSH_COMMAND", `"${script(join(home, "ssh"), `echo "${words}" >&2; exit 255`)}"`);
  sshSays("$SSH_ASKPASS_REQUIRE $SSH_ASKPASS: Permission denied (publickey).");
  await expect(fetchBranch(remote, "main")).rejects.toMatchObject({
    code: "setup.remote_credentials",
    detail: expect.stringContaining("force false"),
  });
  sshSays("ssh: connect to host forge.example.com port 22: No route to host");
  await expect(fetchBranch(remote, "main")).rejects.toMatchObject(
    fault("setup.remote_unreachable", "No route to host"),
  );
});

test("a remote that is absent, or pushes elsewhere than it fetches, is refused", async () => {
  const { remote, git } = await accepted();
  await expect(pushUrl({ ...remote, name: "upstream" })).rejects.toMatchObject(
    fault("setup.remote", 'no remote "upstream"'),
  );
  git("remote", "set-url", "origin", "https://forge.example.com/team/app");
  git("remote", "set-url", "--push", "origin", "git@forge.example.com:team/app.git");
  expect(await pushUrl(remote)).toBe("git@forge.example.com:team/app.git");
  git("remote", "set-url", "--push", "origin", "git@public.example.com:team/app.git");
  await expect(pushUrl(remote)).rejects.toMatchObject(fault("setup.remote", "public.example.com"));
  git("remote", "set-url", "--push", "origin", "git@forge.example.com:fork/app.git");
  await expect(pushUrl(remote)).rejects.toMatchObject(fault("setup.remote", "fork/app"));
});

test("every way to write a remote gives the same host and path, and never its password", () => {
  const word = fc.stringMatching(/^[a-z][a-z\d_-]{0,8}$/);
  const property = fc.property(
    word,
    fc.array(word, { minLength: 2, maxLength: 4 }),
    fc.constantFrom("", ".git", ".git/", "/"),
    (name, folders, end) => {
      const [hostname, path] = [`${name}.example.com`, folders.join("/")];
      const starts = [
        `git@${hostname}:`,
        `${hostname}:/`,
        `ssh://git:pa55@${hostname}:2222/`,
        `https://pa55@${hostname.toUpperCase()}/`,
        `https://me:pa55@x@${hostname}/`,
      ];
      for (const url of starts.map((start) => start + path + end)) {
        expect(addressOf(url)).toEqual({ hostname, webHost: hostname, path });
        expect(addressOf(withoutCredentials(url))).toEqual(addressOf(url));
        expect(withoutCredentials(url)).not.toContain("pa55");
      }
    },
  );
  fc.assert(property, SEED);
  expect(["/srv/app.git", "../a:b", "file:///srv/app.git"].map(addressOf)).toEqual([null, null, null]);
});
