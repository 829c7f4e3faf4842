import { gunzipSync } from "node:zlib";
import { openPostgres } from "../../lib/store/postgres";
import { openSqlite } from "../../lib/store/sqlite";
import type { Installation } from "./installation";

/** Opens a running installation's database behind its back. */
export async function withDatabase<T>(
  { dataDir, databaseUrl }: Pick<Installation, "dataDir" | "databaseUrl">,
  use: (db) => Promise<T>,
) {
  const { client, close } = await (databaseUrl ? openPostgres(databaseUrl) : openSqlite(dataDir));
  return use(client).finally(close);
}

/** Every row of every SQLite table, unpacked, and all that the processes printed. */
export function everythingStored(installation: Installation) {
  return withDatabase(installation, async (db) => {
    const tables = await db.$queryRaw`SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'Blob'`;
    const rows = await Promise.all(tables.map(({ name }) => db.$queryRawUnsafe(`SELECT * FROM "${name}"`)));
    const blobs = (await db.blob.findMany()).map(({ bytes }) => gunzipSync(bytes));
    return [...rows.flat().flatMap(Object.values), ...blobs, installation.output()].join("\n");
  });
}
