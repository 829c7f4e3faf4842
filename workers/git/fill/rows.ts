import type { Entry } from "@/lib/domain/changes";
import type { Mirror } from "../mirror";
import { inMirror } from "../places";
import { fields, gitBytes } from "../run";

export type Row = Entry & { path: string };

export function listingOf(mirror: Mirror, tree: string): Promise<Buffer> {
  return gitBytes(inMirror(mirror), ["ls-tree", "-r", "-z", tree]);
}

/** Reads `ls-tree -z`, and `ls-files --stage -z`. */
export function rowsOf(listing: Buffer): Row[] {
  return fields(listing).map((row) => {
    const [, mode = "", oid = "", path = ""] = /^(\d+) (?:[a-z]+ )?([\da-f]+)[^\t]*\t(.*)/s.exec(row) ?? [];
    return { mode, oid, path };
  });
}
