import { stripVTControlCharacters } from "node:util";

/** Text from agents and people, with nothing left in it that a terminal would act on or reorder. */
export function inert(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "\uFFFD");
}

export function print(text: string): void {
  console.log(inert(text));
}

/** JSON escapes only the first 32 control characters by itself. */
export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  console.log(JSON.stringify(value).replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, escaped));
}

/** One row a line. Put free text last: that column is not padded, so its width does not matter. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => inert(cell).replace(/\s+/g, " ")));
  const widths = cells.reduce<number[]>((most, row) => row.map((cell, at) => Math.max(most[at] ?? 0, cell.length)), []);
  const line = (row: string[]): string => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}
