import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import pg from "pg";

/** Debian keeps the server's programs off PATH. */
const DEBIAN = "/usr/lib/postgresql";
const NOBODY = 65534;

/** A real, throw-away Postgres, which listens only on a socket in its own folder. */
export async function startPostgres() {
  // Not the user's temporary folder: a socket's path must be short, and `nobody` must be able to reach it.
  const folder = mkdtempSync("/tmp/countersign-pg-");
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined; // Postgres refuses to run as root.
  if (user) chownSync(folder, user.uid, user.gid);
  const debianBins = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const PATH = [...debianBins, process.env.PATH].join(delimiter);
  const run = execa({ ...user, cwd: folder, env: { PATH, PGDATA: join(folder, "data"), LC_ALL: "C" } });

  await run("initdb", ["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8"]);
  let server: ReturnType<typeof run>;
  const start = () =>
    new Promise((resolve, reject) => {
      const settings = ["-k", folder, "-p", "5432", "-c", "listen_addresses=", "-c", "fsync=off"];
      server = run("postgres", settings, { reject: false, killSignal: "SIGINT" });
      server.stderr.on("data", (chunk) => String(chunk).includes("ready to accept connections") && resolve(undefined));
      server.then(({ stderr }) => reject(new Error(`Postgres did not start: ${stderr}`)));
    });
  await start();

  const urlOf = (name: string) => `postgresql://postgres@localhost:5432/${name}?host=${folder}`;
  let count = 0;
  return {
    async createDatabase() {
      const name = `test_${++count}`;
      const client = new pg.Client(urlOf("postgres"));
      await client.connect();
      await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
      return urlOf(name);
    },
    /** Cuts every connection, as `pg_ctl restart` does. `meanwhile` runs while it is down. */
    async restart(meanwhile?: () => unknown) {
      server.kill();
      await server;
      await meanwhile?.();
      await start();
    },
    async stop() {
      server.kill();
      await server;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
