/** A file in a git tree. */
export interface Entry {
  mode: string;
  oid: string;
}

/** One row of `git diff-tree --raw`: `before` is null for a new file, `after` for a deleted one. */
export interface Change {
  path: string;
  before: Entry | null;
  after: Entry | null;
}

export const SYMLINK = "120000";
export const GITLINK = "160000";
