// A real installation: the built command, its web process and its worker. `npm run build` must come first.
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import type { Script } from "../../examples/scripted-agent/script";
import { packageRoot, programPath } from "../../lib/config/package-root";
import { startPostgres } from "../../lib/store/testing/postgres-server";
import { Person } from "./person";

export const PASSWORD = "a long test password";

interface Options {
  /** Merged into runner.json, in which `scripted` is the one agent. */
  runner?: object;
  env?: Record<string, string>;
  /** With "web", the test starts the workers. */
  command?: "start" | "web";
  /** With "postgres" it starts a server of its own. */
  database?: "sqlite" | "postgres";
}

export type Installation = Awaited<ReturnType<typeof startInstallation>>;

export async function startInstallation({ runner = {}, env = {}, command = "start", database }: Options = {}) {
  const postgres = database === "postgres" ? await startPostgres() : undefined;
  const databaseUrl = (await postgres?.createDatabase()) ?? env.DATABASE_URL;
  const root = realpathSync(mkdtempSync(join(tmpdir(), "countersign-e2e-")));
  const [dataDir, scripts] = [join(root, "data"), join(root, "scripts")];
  const args = [programPath("scripted-agent"), scripts];
  // It makes no TLS connection, and loading extra certificates would double its start-up time.
  const scripted = { command: process.execPath, args, allowRead: args, env: { NODE_EXTRA_CA_CERTS: "" } };
  const configure = (config: object) =>
    writeFiles(dataDir, { "runner.json": JSON.stringify({ agents: { scripted }, ...runner, ...config }) });
  configure({});
  mkdirSync(scripts);

  const cli = (words: string[], input = "") =>
    execa(process.execPath, [join(packageRoot, "dist", "cli.mjs"), ...words, "--data-dir", dataDir], {
      input,
      env: { ...env, DATABASE_URL: databaseUrl },
      all: true,
    });
  let output = "";
  let server: ReturnType<typeof cli>;
  const serve = (port: string) =>
    new Promise<string>((resolve, reject) => {
      const from = output.length;
      server = cli([command, "--port", port]);
      server.all.on("data", (chunk) => {
        output += chunk;
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec(output.slice(from));
        if (address) resolve(address[0]);
      });
      server.then(() => reject(new Error(output)), reject);
    });
  const url = await serve("0");

  let scriptCount = 0;
  return {
    root,
    dataDir,
    postgres,
    databaseUrl,
    url,
    get pid() {
      return server.pid;
    },
    scripted,
    cli,
    configure,
    output: () => output,

    /** Makes a user, named after the role, and signs in. */
    async person(role = "admin", name = role[0].toUpperCase() + role.slice(1)) {
      const email = `${name.toLowerCase().replaceAll(" ", "-")}@example.com`;
      await cli(["user", "add", email, "--role", role, "--name", name, "--password-stdin"], PASSWORD);
      return Person.signIn(url, { email, password: PASSWORD });
    },

    /** Commits the calculator sample, with `files` on top, and adds it. `untracked` is written after the commit. */
    async addRepository(name: string, { files = {}, untracked = {}, settings = {}, from = "" } = {}) {
      const repository = await makeRepository(join(root, "repositories", name), files, from);
      writeFiles(repository.path, untracked);
      writeFiles(root, { "settings.json": JSON.stringify(settings) });
      await cli(["repo", "add", repository.path, "--name", name, "--settings", join(root, "settings.json")]);
      return { name, ...repository };
    },

    /** `write` gets the marker by which the scripted agent finds this script; it is also returned, for the request. */
    script(write: (marker: string) => Script) {
      const name = `s${++scriptCount}`;
      const marker = `[script:${name}]`;
      writeFiles(scripts, { [`${name}.json`]: JSON.stringify(write(marker)) });
      return marker;
    },

    /** Ends the server with `signal`, and starts it again at the same address. */
    async restart(signal: NodeJS.Signals) {
      // Not until its output closes: a worker that outlives it holds that open.
      const exited = once(server, "exit");
      server.kill(signal);
      await exited;
      await serve(new URL(url).port);
    },

    async stop() {
      server.kill();
      await server.catch(() => {});
      await postgres?.stop();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export async function makeRepository(path: string, files: Record<string, string> = {}, from = "") {
  cpSync(from || join(packageRoot, "examples", "calculator"), path, { recursive: true });
  // The source may be read-only.
  await execa("chmod", ["-R", "u+w", path]);
  if (!from) renameSync(join(path, "gitignore"), join(path, ".gitignore"));
  writeFiles(path, files);
  const git = async (...args: string[]) =>
    (
      await execa("git", ["-c", "core.quotePath=false", ...args], {
        cwd: path,
        env: { GIT_CONFIG_GLOBAL: "/dev/null" },
      })
    ).stdout;
  const commit = async (message: string, changes: Record<string, string> = {}) => {
    writeFiles(path, changes);
    await git("add", "--all");
    await git("commit", "--message", message);
  };
  await git("init", "--initial-branch=main");
  await git("config", "user.name", "Maintainer");
  await git("config", "user.email", "maintainer@example.com");
  await git("config", "commit.gpgSign", "false");
  await commit("Start the project");
  return { path, git, commit };
}

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
