import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { execa } from "execa";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { packageRoot } from "@/lib/config/package-root";
import { confine } from "./confine";
import { markedProcesses } from "./processes";
import { scratch, serve, writeFiles } from "./testing/scratch";

vi.mock("node:os", async (original) => {
  const os = await original();
  return { ...os, userInfo: vi.fn(os.userInfo) };
});
afterEach(() => void userInfo.mockReset());
afterEach(() => vi.unstubAllEnvs());

function launch(data, script, { env = {}, ...policy } = {}) {
  const work = join(data, "work");
  return {
    command: "sh",
    args: ["-c", script],
    cwd: work,
    env,
    home: join(data, "home"),
    policy: { write: [work], read: [], frozen: [], masked: [], hosts: [], ...policy },
  };
}

async function run(data, script, { mode = "required", hidden = [], ...policy } = {}) {
  const child = await confine({ mode, hidden: [data, ...hidden] }, launch(data, script, policy));
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), child.exited]);
  return { stdout, stderr, code, child };
}

/** Prints the commands that succeed. */
const attempts = (...commands) => commands.map((line) => `(${line}) >/dev/null 2>&1 && echo "${line}"`).join("\n");

test("a process writes to its own folders, and not to the database, the checkout or anywhere else", async () => {
  const data = scratch({ "work/a": "", "data.db": "rows" });
  const checkout = scratch({ file: "mine" });
  const other = scratch();
  const outside = ["../data.db", `${checkout}/file`, `${other}/new`].map((path) => `echo x > ${path}`);
  const { stdout } = await run(data, attempts("touch b ~/c", ...outside), { hidden: [checkout] });
  expect(stdout).toBe("touch b ~/c\n");
  expect(readFileSync(join(data, "data.db"), "utf8")).toBe("rows");
  expect(readdirSync(join(data, "work"))).toEqual(["a", "b"]);
});

test("masked files, the data folder and other workspaces cannot be read", async () => {
  const files = ["work/.env", "work/.opencode/plugin", "data.db", "other/file", "shared/key"];
  const data = scratch({ ...Object.fromEntries(files.map((file) => [file, "secret"])), "shared/open": "open" });
  const masked = ["work/.env", "work/.opencode", "shared/key", "work/missing"].map((path) => join(data, path));
  const script = `mv .env moved; cat moved; cd ..; cat ${files.join(" ")} shared/open`;
  expect((await run(data, script, { masked, read: [join(data, "shared")] })).stdout).toBe("open");
  expect(readdirSync(join(data, "work"))).toEqual([".env", ".opencode"]);
});

test("a frozen path cannot be changed, renamed or removed, and neither can its folder", async () => {
  const data = scratch({ "work/docs/plan.md": "plan" });
  const script = attempts("echo x > docs/plan.md", "mv docs/plan.md x", "rm docs/plan.md", "mv docs d", "touch docs/y");
  const { stdout } = await run(data, script, { frozen: [join(data, "work/docs/plan.md"), join(data, "work/none")] });
  expect(stdout).toBe("touch docs/y\n");
  expect(readdirSync(join(data, "work"))).toEqual(["docs"]);
});

test("programs in the user's home run, while its secrets stay hidden", async () => {
  const secrets = [".ssh/id", ".config/token", ".local/share/auth.json", ".sdk/tool/1/credentials"];
  const home = scratch({
    ...Object.fromEntries(secrets.map((file) => [file, "secret"])),
    ".sdk/tool/1/bin/tool": '#!/bin/sh\ncat "$(dirname "$0")/../lib/words"',
    ".sdk/tool/1/lib/words": "tool ",
    ".local/bin/small": "#!/bin/sh\nprintf small",
  });
  symlinkSync("1", join(home, ".sdk/tool/current"));
  vi.stubEnv("HOME", home);
  vi.stubEnv("PATH", `${home}/.sdk/tool/current/bin:${home}/.local/bin:${home}:${process.env.PATH}`);
  const { stdout } = await run(scratch({ "work/a": "" }), `tool; small; cd ${home}; cat ${secrets.join(" ")}`);
  expect(stdout).toBe("tool small");
});

test("the account's own home is hidden too when HOME is another folder", async () => {
  const [home, account] = [scratch({ key: "secret" }), scratch({ key: "secret" })];
  vi.stubEnv("HOME", home);
  userInfo.mockReturnValue({ homedir: account });
  const { stdout } = await run(scratch({ "work/a": "open" }), `cat a ${home}/key ${account}/key`);
  expect(stdout).toBe("open");
});

test("only the listed loopback port is reached, and only through the proxy", async () => {
  const open = await serve((_, response) => response.end("open"));
  const closed = await serve((_, response) => response.end("closed"));
  const client = `
    const proxy = new URL(process.env.HTTP_PROXY);
    const headers = { "proxy-authorization": "Basic " + btoa(decodeURIComponent(proxy.username) + ":" + proxy.password) };
    const get = (options) => new Promise((done) =>
      require("http").get(options, (answer) => done(answer.resume().statusCode)).on("error", (error) => done(error.code)));
    Promise.all(process.argv.slice(2).flatMap((host) => [
      get({ port: proxy.port, path: "http://" + host + "/", headers }),
      get({ host: "127.0.0.1", port: host.split(":")[1] }),
    ])).then((answers) => console.log(answers.join(" ")));`;
  const data = scratch({ "work/client.cjs": client });
  const { stdout, child } = await run(data, `node client.cjs ${open} ${closed}`, { hosts: [open] });
  expect(stdout).toBe("200 ECONNREFUSED 403 ECONNREFUSED\n");
  expect([child.reachedHosts(), child.deniedHosts()]).toEqual([[open], [closed]]);
});

describe.each(["required", "off"])("with the sandbox %s", (mode) => {
  const leaveChild = "setsid sh -c 'while :; do echo x >> log; sleep 0.01; done' >/dev/null 2>&1 </dev/null &";

  test("a shell reads no start-up file", async () => {
    const data = scratch({ "work/a": "", "home/.bashrc": "echo sourced" });
    const child = await confine({ mode, hidden: [] }, { ...launch(data, "echo plain"), command: "bash" });
    expect(await text(child.stdout)).toBe("plain\n");
  });

  test("long and odd paths work, and the environment is only what was given", async () => {
    vi.stubEnv("OUR_SECRET", "secret");
    const data = writeFiles(join(scratch(), `it's [a] $long 목록 ${"x".repeat(150)}`), { "work/a": "" });
    const script = 'touch "$TMPDIR/t" b && echo "$OUR_SECRET|$GIVEN|$HOME"; echo trouble >&2; exit 3';
    expect(await run(data, script, { mode, env: { GIVEN: "a'b $c\n!" } })).toMatchObject({
      stdout: `|a'b $c\n!|${data}/home\n`,
      stderr: "trouble\n",
      code: 3,
    });
  });

  test.each(["stop", "exit"])("a detached child is gone after a %s", async (ending) => {
    const env = { MARK: randomUUID() };
    const script = `${leaveChild} echo up; read line`;
    const child = await confine({ mode, hidden: [] }, launch(scratch({ "work/a": "" }), script, { env }));
    await once(child.stdout, "data");
    expect(markedProcesses(env.MARK).length).toBeGreaterThan(1);
    await (ending === "stop" ? child.stop() : child.stdin.end("line\n"));
    expect(await child.exited).toBe(ending === "stop" ? null : 0);
    expect(markedProcesses(env.MARK)).toEqual([]);
  });

  /** A worker of its own, whose launcher runs `before` first. */
  function startWorker(order, before = ":") {
    const contents = `import { confine } from "./confine";
      (await confine({ mode: "${mode}", hidden: [] }, ${JSON.stringify(order)})).stdout.pipe(process.stdout);`;
    const stdin = { contents, resolveDir: import.meta.dirname };
    const [bundle] = buildSync({ stdin, bundle: true, format: "esm", packages: "external", write: false }).outputFiles;
    const options = { input: bundle.text, cwd: packageRoot, reject: false };
    const worker = execa("bash", ["--norc", "-c", `${before}; exec node --input-type=module`], options);
    onTestFinished(() => void worker.kill());
    return worker;
  }

  test("a file that the worker's launcher left open does not reach the process", async () => {
    const data = scratch({ "work/a": "", key: "secret" });
    const order = { ...launch(data, "cat <&200; echo done"), command: "bash" };
    expect((await startWorker(order, `exec 200<${data}/key`)).stdout).toBe("done");
  });

  test("everything ends when the worker is killed", async () => {
    const env = { MARK: randomUUID() };
    const order = launch(scratch({ "work/a": "" }), `${leaveChild} echo up; sleep 600`, { env });
    const worker = startWorker(order);
    await once(worker.stdout, "data");
    expect(markedProcesses(env.MARK)).not.toEqual([]);
    worker.kill("SIGKILL");
    await expect.poll(() => markedProcesses(env.MARK), { timeout: 20_000 }).toEqual([]);
  });
});
