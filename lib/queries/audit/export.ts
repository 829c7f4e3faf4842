import { setImmediate } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import { type Entry, type Position, readEntries } from "./entries";

const BATCH = 500;

export const exportQuerySchema = z.object({ format: z.enum(["csv", "json"]).default("csv") });
export type Format = z.infer<typeof exportQuerySchema>["format"];

const COLUMNS = [
  ...["id", "at", "by", "action", "subject", "title", "repository", "targetBranch", "baseCommit", "round"],
  ...["diffSha", "subjectSha", "passkeyId", "comment", "waiveRed", "waivers", "before", "after", "eventHash"],
];

/** The whole log, newest first, in pieces, so that its size does not matter. */
export async function* exportAudit(format: Format): AsyncGenerator<string> {
  // Without the mark, a spreadsheet takes UTF-8 for the system's own encoding.
  yield format === "csv" ? stringify([COLUMNS], { bom: true }) : "[";
  let separator = "\n";
  for (let from: Position | null = {}; from; separator = ",\n") {
    const { entries, next } = await readEntries(from, BATCH);
    yield format === "csv" ? csvRows(entries) : separator + entries.map((entry) => JSON.stringify(entry)).join(",\n");
    from = next;
    await setImmediate();
  }
  if (format === "json") yield "\n]\n";
}

function csvRows(entries: Entry[]): string {
  const rows = entries.map(({ decision, ...entry }) => ({
    ...entry,
    ...decision,
    passkeyId: decision?.passkey?.assertion.id,
  }));
  // Every cell is quoted, since some spreadsheets also split at semicolons, where a formula could then begin.
  return stringify(rows, { columns: COLUMNS, escape_formulas: true, quoted: true, cast: { boolean: String } });
}
