import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { getBlob, putBlob } from "./blobs";
import { database, transaction } from "./database";
import { DATABASES, useDatabase } from "./testing/databases";

const ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

describe.each(DATABASES)("on %s", (kind) => {
  useDatabase(kind);

  test("any bytes come back as they went in", async () => {
    const db = await database();
    const roundTrip = fc.asyncProperty(fc.uint8Array({ maxLength: 2000 }), async (bytes) => {
      expect(await getBlob(db, await putBlob(db, bytes))).toEqual(Buffer.from(bytes));
    });
    await fc.assert(roundTrip, { seed: 1, numRuns: 30, examples: [[new Uint8Array()], [new Uint8Array(3)]] });
  });

  test("a blob is named by the SHA-256 of its plain bytes, and stored once", async () => {
    const db = await database();
    expect(await getBlob(db, ABC)).toBeNull();
    expect(await transaction((tx) => putBlob(tx, "abc"))).toBe(ABC);
    expect(await putBlob(db, Buffer.from("abc"))).toBe(ABC);
    expect(await db.blob.count()).toBe(1);
  });

  test.each([
    ["corrupt", Buffer.from("not gzip")],
    ["swapped", gzipSync("forged")],
  ])("a %s row reads as missing until the bytes are stored again", async (_, bytes) => {
    const db = await database();
    await db.blob.update({ where: { sha: await putBlob(db, "abc") }, data: { bytes } });
    expect(await getBlob(db, ABC)).toBeNull();
    await putBlob(db, "abc");
    expect(String(await getBlob(db, ABC))).toBe("abc");
  });
});
