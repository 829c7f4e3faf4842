// The built dashboard with no worker, on a database that this process also writes to, for tasks from staging.ts.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { createUser } from "../../lib/auth/users";
import { addRepository } from "../../lib/commands/people/configure-repository";
import { recordHeartbeat } from "../../lib/commands/runner/record-heartbeat";
import { recordInspection } from "../../lib/commands/runner/record-inspection";
import { packageRoot } from "../../lib/config/package-root";
import { HEARTBEAT_MS } from "../../lib/domain/runner";
import { settings } from "../../lib/domain/testing/examples";
import { closeDatabase, database } from "../../lib/store/database";
import { loadRepository } from "../../lib/store/repositories";
import { PASSWORD } from "./installation";
import { Person } from "./person";

export type Dashboard = Awaited<ReturnType<typeof startDashboard>>;

export async function startDashboard() {
  const dataDir = realpathSync(mkdtempSync(join(tmpdir(), "countersign-web-")));
  process.env.COUNTERSIGN_DATA_DIR = dataDir;
  const server = execa(process.execPath, [join(packageRoot, "dist", "cli.mjs"), "web", "--port", "0"], { all: true });
  const url = await new Promise<string>((resolve, reject) => {
    server.all.on("data", (chunk) => {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(chunk);
      if (address) resolve(address[0]);
    });
    server.catch(reject);
  });
  const beat = () => recordHeartbeat("stage", { agents: [], sandbox: "required", problem: null });
  await beat();
  const beating = setInterval(beat, HEARTBEAT_MS);

  const dashboard = {
    url,

    /** Signed in over HTTP; `caller` is the same person for commands in this process. */
    async person(role, name = role[0].toUpperCase() + role.slice(1)) {
      const fields = { email: `${name.toLowerCase()}@example.com`, password: PASSWORD };
      const caller = { ...(await createUser({ ...fields, name, role })), via: "session" };
      return Object.assign(await Person.signIn(url, fields), { caller });
    },

    async addRepository(name) {
      const path = join(dataDir, name);
      await addRepository({ role: "admin" }, { name, path });
      const detected = { ...settings(), buildLogicPaths: [], tree: "tree", secretFiles: [] };
      await recordInspection(await loadRepository(await database(), { name }), {
        path,
        targetBranch: "main",
        detected,
      });
    },

    async stop() {
      clearInterval(beating);
      server.kill();
      await server.catch(() => {});
      await closeDatabase();
      delete process.env.COUNTERSIGN_DATA_DIR;
      rmSync(dataDir, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  await dashboard.addRepository("app");
  return dashboard;
}
