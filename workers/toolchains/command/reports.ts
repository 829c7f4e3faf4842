import { basename, join } from "node:path";
import picomatch from "picomatch";
import { matcher } from "@/lib/domain/contract/paths";
import { isFault } from "@/lib/domain/reasons";
import { withPlainFile } from "../files";
import { type JUnitCase, readJUnit } from "../junit/read";
import { badReport } from "../junit/xml";
import { markOf, walk } from "./walk";

const MOST_BYTES = 50e6;

export interface Reports {
  files: number;
  cases: JUnitCase[];
  /** A sentence about the first report that could not be read. */
  fault?: string;
}

/** Call it before the tests. What it returns reads the reports that were written since, and so never a stale one. */
export async function awaitReports(tree: string, glob: string): Promise<() => Promise<Reports>> {
  const stale = await marksOf(tree, glob);
  return async () => {
    const fresh = [...(await marksOf(tree, glob))].filter(([path, mark]) => stale.get(path) !== mark);
    const lists: JUnitCase[][] = [];
    let room = MOST_BYTES;
    for (const [path] of fresh.sort()) {
      try {
        const bytes = await withPlainFile(join(tree, path), (size, read) => {
          room -= size;
          if (room < 0) throw badReport(`takes the reports over their limit of ${MOST_BYTES / 1e6} MB`);
          return read();
        });
        lists.push(readJUnit(textOf(bytes), tree));
      } catch (error) {
        if (!isFault(error)) throw error;
        return { files: fresh.length, cases: lists.flat(), fault: `The report ${path} ${error.message}.` };
      }
    }
    return { files: fresh.length, cases: lists.flat() };
  };
}

function textOf(bytes: Buffer | undefined): string {
  if (!bytes) throw badReport("is not a plain file");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw badReport("is not UTF-8 text");
  }
}

async function marksOf(tree: string, glob: string): Promise<Map<string, string>> {
  const { base } = picomatch.scan(glob, { unescape: true });
  const leadsToBase = (folder: string): boolean => folder === "." || `${base}/`.startsWith(`${folder}/`);
  const isUnderBase = (folder: string): boolean => base === "" || folder.startsWith(`${base}/`);
  const mayHold = (folder: string): boolean =>
    leadsToBase(folder) || (isUnderBase(folder) && !["node_modules", ".venv"].includes(basename(folder)));
  const isReport = matcher([glob]);
  // A test may leave a folder that cannot be listed, and then no report counts.
  const entries = await walk(tree, ["."], { enters: mayHold }).catch(() => []);
  return new Map(
    [...entries].flatMap(([path, found]) => (isReport(path) && !found.isDirectory() ? [[path, markOf(found)]] : [])),
  );
}
