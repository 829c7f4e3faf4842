import { crc32, deflateSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { seriousViolations } from "./axe";

/** A PNG of one colour. */
export function png(width: number, height: number, colour: number[]) {
  const whole = (number: number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");
  const chunk = (name: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([whole(data.length), body, whole(crc32(body))]);
  };
  const row = Buffer.from([0, ...Array(width).fill(colour).flat()]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([whole(width), whole(height), Buffer.from([8, 2, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.concat(Array(height).fill(row)))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Checks the open tab, in the light and in the dark. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });

    const serious = await seriousViolations(page, "[role=tabpanel][data-state=active]");
    expect
      .soft(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.html} ${node.failureSummary}`)))
      .toEqual([]);
  }
}
