import { gunzipSync } from "node:zlib";
import { openSqlite } from "../../lib/store/sqlite";
import type { Installation } from "./installation";

/** Opens a running installation's database behind its back. */
export async function withDatabase<T>({ dataDir }: Installation, use: (db) => Promise<T>) {
  const { client } = await openSqlite(dataDir);
  return use(client).finally(() => client.$disconnect());
}

/** Every row of every table, unpacked, and all that the processes printed. */
export function everythingStored(installation: Installation) {
  return withDatabase(installation, async (db) => {
    const tables = await db.$queryRaw`SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'Blob'`;
    const rows = await Promise.all(tables.map(({ name }) => db.$queryRawUnsafe(`SELECT * FROM "${name}"`)));
    const blobs = (await db.blob.findMany()).map(({ bytes }) => gunzipSync(bytes));
    return [...rows.flat().flatMap(Object.values), ...blobs, installation.output()].join("\n");
  });
}
