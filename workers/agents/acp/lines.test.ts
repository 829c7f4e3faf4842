import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lines } from "./lines";

test("lines come out as they went in, wherever the bytes were cut", async () => {
  const line = fc.string({ unit: "grapheme" });
  const property = fc.asyncProperty(fc.array(line), fc.array(fc.nat(200)), async (written, cuts) => {
    const bytes = Buffer.from(written.map((text) => `${text}\n`).join(""));
    const starts = [0, ...cuts.sort((a, b) => a - b)];
    const chunks = starts.map((start, index) => bytes.subarray(start, starts[index + 1]));
    expect(await Readable.from(lines(Readable.from(chunks))).toArray()).toEqual(written);
  });
  await fc.assert(property, { seed: 1 });
});
