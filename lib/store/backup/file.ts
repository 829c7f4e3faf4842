// A backup is gzipped JSON, one value a line: a header, each table's heading and then its rows, and an end mark.
import { createReadStream, createWriteStream } from "node:fs";
import { pipeline as connect } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { Fault } from "@/lib/domain/reasons";
import type { Value } from "./raw";

export const FORMAT = { format: "countersign-backup", version: 1 } as const;

const headerSchema = z.object({
  format: z.literal(FORMAT.format),
  version: z.int(),
  at: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
});
export type Header = z.infer<typeof headerSchema>;
export type Line = Header | { table: string; columns: string[] } | Value[] | { end: true };

/** Only its owner may read it. Most of it is compressed already, so the fastest level loses little. */
export function writeLines(file: string, batches: AsyncIterable<Line[]>): Promise<void> {
  const target = createWriteStream(file, { flags: "wx", mode: 0o600, flush: true });
  return pipeline(asText(batches), createGzip({ level: 1 }), target);
}

/** Reads the whole file, so that gzip's checksum is tried too. Throws unless this release can restore it. */
export async function checkFile(file: string, knownMigrations: string[]): Promise<Header> {
  let header: Header | undefined;
  let last: Line | undefined;
  try {
    for await (last of readLines(file)) header ??= requireKnown(file, headerSchema.parse(last), knownMigrations);
  } catch (error) {
    if (error instanceof Fault) throw error;
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall) throw new Fault("input.backup", `${file} cannot be read (${code}); check its name and permissions.`);
    last = undefined;
  }
  if (header && last && "end" in last) return header;
  const fault = header ? "is cut short or damaged" : "is not a Countersign backup, or is damaged";
  throw new Fault("input.backup", `${file} ${fault}; use a whole file as "countersign backup" wrote it.`);
}

/** Not `readline`, which reads a thousand lines ahead, however long they are. */
export async function* readLines(file: string): AsyncGenerator<Line> {
  const unpacked = connect(createReadStream(file), createGunzip({ chunkSize: 2 ** 18 }), () => {});
  let open = "";
  for await (const chunk of unpacked.setEncoding("utf8")) {
    const [first, ...others] = (chunk as string).split("\n");
    const lines = [open + first, ...others];
    open = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

async function* asText(batches: AsyncIterable<Line[]>): AsyncGenerator<string> {
  for await (const batch of batches) for (const line of batch) yield `${JSON.stringify(line)}\n`;
}

function requireKnown(file: string, header: Header, known: string[]): Header {
  if (header.version <= FORMAT.version && header.migrations.every((name) => known.includes(name))) return header;
  throw new Fault("setup.database_newer", `A newer Countersign wrote ${file}; upgrade this one to restore it.`);
}
