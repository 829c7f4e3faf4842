import { randomUUID } from "node:crypto";
import type { Run } from "@/lib/domain/proof/run";
import { getBlob, putBlob } from "./blobs";
import { database, type Transaction, transaction } from "./database";

/** A row's key starts with the fortnight in which it was saved. It serves in that one and the next. */
const PERIOD_MS = 14 * 86_400_000;
const BATCH = 100;

export async function loadRun(key: string): Promise<Run | null> {
  const db = await database();
  const keys = livePrefixes(Date.now()).map((prefix) => prefix + key);
  const row = await db.run.findFirst({ where: { key: { in: keys } }, orderBy: { key: "desc" } });
  const bytes = row && (await getBlob(db, row.sha));
  return bytes && JSON.parse(bytes.toString()).run;
}

export async function saveRun(name: string, run: Run): Promise<void> {
  const key = livePrefixes(Date.now())[0] + name;
  await transaction(async (tx) => {
    await drop(tx, await tx.run.findMany({ where: { key } }));
    // The ID makes the blob this row's alone, so that dropping it can never take a piece of evidence along.
    const sha = await putBlob(tx, JSON.stringify({ id: randomUUID(), run }));
    await tx.run.create({ data: { key, sha } });
  });
}

export async function dropOldRuns(now: number): Promise<void> {
  const where = { NOT: livePrefixes(now).map((prefix) => ({ key: { startsWith: prefix } })) };
  for (;;) {
    const old = await (await database()).run.findMany({ where, take: BATCH });
    if (old.length === 0) return;
    await transaction((tx) => drop(tx, old));
  }
}

async function drop(tx: Transaction, rows: { key: string; sha: string }[]): Promise<void> {
  if (rows.length === 0) return;
  await tx.run.deleteMany({ where: { key: { in: rows.map(({ key }) => key) } } });
  await tx.blob.deleteMany({ where: { sha: { in: rows.map(({ sha }) => sha) } } });
}

function livePrefixes(now: number): [string, string] {
  const period = Math.floor(now / PERIOD_MS);
  return [`${period}:`, `${period - 1}:`];
}
