import { z } from "zod";
import { repoPathSchema } from "./contract/paths";
import { isAgentConfig } from "./contract/protected";

/** Always protected, whichever folders a repository uses. */
export const DEFAULT_FOLDERS = { plans: "docs/plans", contracts: "automation/tasks" };
export type PlanningFolders = typeof DEFAULT_FOLDERS;

const folderSchema = repoPathSchema
  .transform((path) => path.replace(/\/+$/, ""))
  .refine(
    (path) =>
      path.split("/").every((part) => /^\.?[\p{L}\p{N}_-]([\p{L}\p{M}\p{N} ._-]*[\p{L}\p{M}\p{N}_-])?$/u.test(part)),
    "expected a folder such as docs/plans, named with letters, digits, spaces, dots and dashes",
  )
  .refine(
    (path) => !/(^|\/)\.git(\/|$)/i.test(path) && !isAgentConfig(path),
    "this folder belongs to git or to an agent; choose another",
  );

export const planningFoldersSchema = z.strictObject({
  plans: folderSchema.default(DEFAULT_FOLDERS.plans),
  contracts: folderSchema.default(DEFAULT_FOLDERS.contracts),
});

/** The globs that protect a repository's own choice of folders. */
export function planningGlobs(folders: PlanningFolders = DEFAULT_FOLDERS): string[] {
  const own = Object.values(folders).filter((folder) => !Object.values(DEFAULT_FOLDERS).includes(folder));
  return [...new Set(own)].map((folder) => `${folder}/**`);
}
