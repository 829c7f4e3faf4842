import type { ChangedFile, ChangesReport, FileVersion } from "@/lib/domain/evidence/reports";

export interface FileChange extends Pick<ChangedFile, "path" | "kind"> {
  before: FileVersion | null;
  after: FileVersion | null;
  /** A protected path, or a test that the base already had. */
  flag: "protected" | "old test" | null;
  /** Known only against the base. */
  lines?: { added: number; removed: number };
}

/** What most needs a reader comes first. */
const ORDER: ChangedFile["kind"][] = ["protected", "product", "test", "planning"];

/** What turns the round `from`, or else the base, into the round `to`. A file that a round left alone is as on the base. */
export function compareRounds(from: ChangesReport | undefined, to: ChangesReport): FileChange[] {
  const [earlier, later] = [from, to].map((report) => new Map(report?.files.map((file) => [file.path, file])));
  return [...new Map([...(earlier ?? []), ...(later ?? [])]).values()]
    .map(({ path, kind, before: onBase, added, removed }): FileChange => {
      const [before = onBase, after = onBase] = [earlier?.get(path)?.after, later?.get(path)?.after];
      const flag = kind === "protected" ? "protected" : kind === "test" && onBase ? "old test" : null;
      return { path, kind, before, after, flag, lines: from ? undefined : { added, removed } };
    })
    .filter(({ before, after }) => identityOf(before) !== identityOf(after))
    .sort((one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind));
}

/** Differs whenever the content or the mode does. */
export function identityOf(version: FileVersion | null): string {
  return version ? `${version.mode} ${version.oid}` : "absent";
}

export function statusOf({ before, after }: FileChange): ChangedFile["status"] {
  if (before && after) return "modified";
  return after ? "added" : "deleted";
}
