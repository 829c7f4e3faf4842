import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { packageRoot } from "../../lib/config/package-root";
import { type Installation, writeFiles } from "../testing/installation";
import { Person } from "../testing/person";

export const PATIENTLY = { timeout: 180_000, interval: 100 };

/** Another machine of the installation: it has its own data folder, and shares only the database. */
export function machineOf(installation: Installation, folder: string, { name = folder, databaseUrl = "" } = {}) {
  const dataDir = join(installation.root, folder);
  writeFiles(dataDir, { "runner.json": JSON.stringify({ name, agents: { scripted: installation.scripted } }) });
  // Nothing here makes a TLS connection, and extra certificates would slow every start.
  const env = { COUNTERSIGN_DATA_DIR: dataDir, DATABASE_URL: databaseUrl, NODE_EXTRA_CA_CERTS: "" };
  const cli = (...words: string[]) =>
    execa(process.execPath, [join(packageRoot, "dist", "cli.mjs"), ...words], { env, all: true, reject: false });

  function launch(...words: string[]) {
    const child = cli(...words);
    let output = "";
    child.all.on("data", (chunk) => {
      output += chunk;
    });
    const end = async (signal: NodeJS.Signals = "SIGTERM") => {
      child.kill("SIGCONT");
      child.kill(signal);
      await child;
    };
    onTestFinished(async ({ task }) => {
      await end();
      if (task.result.state === "fail") console.log(`${folder} ${words[0]}:\n${output}`);
    });
    return { child, end, output: () => output };
  }

  return {
    dataDir,
    databaseUrl,
    cli,
    launch,
    /** The person is the same one, with the same cookie, at the new address. */
    async serve(command: "web" | "start", { email, headers }: Person) {
      const server = launch(command, "--port", "0");
      await expect.poll(server.output, PATIENTLY).toMatch(/is running at/);
      const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(server.output());
      const health = async () => (await fetch(`${url}/api/health`)).json();
      if (command === "start") await expect.poll(health, PATIENTLY).toMatchObject({ runner: "online" });
      return { ...server, person: new Person(url, email, { ...headers, origin: url }) };
    },
  };
}
