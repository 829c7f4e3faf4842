import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { diffTrees } from "@/workers/git/diff";
import { foldersOf } from "@/workers/runner/folders";
import { rewritePlainFile } from "@/workers/toolchains/files";
import { examine } from "./examine";
import { type Formatted, format } from "./format";
import type { Ground } from "./ground";

export type Tidy = (tree: string) => Promise<Formatted>;

/** Formats a snapshot of the coder's files, and makes the same edits in its workspace. */
export function workspaceTidier(ground: Ground, snapshot: () => Promise<string>): Tidy {
  const { folder } = foldersOf(ground.step.task.id).workspace;
  let lastFormatted: string | undefined;
  return async (tree) => {
    const candidate = await examine(ground, tree);
    if (tree === lastFormatted) return { candidate, files: [] };
    const formatted = await format(ground, candidate);
    // What the guards refuse may be a secret, and is not handed on.
    if (formatted.failure || formatted.candidate.refusals.length > 0) return { ...formatted, files: [] };
    lastFormatted = formatted.candidate.tree;
    if (formatted.files.length === 0) return formatted;
    // The coder may have gone on while the formatter ran, and that work is not overwritten.
    const { changes: since } = await diffTrees(ground.mirror, tree, await snapshot());
    const files = formatted.files.filter(({ path }) => !since.some((change) => change.path === path));
    for (const { path, bytes } of files) await rewritePlainFile(join(await realpath(folder), path), bytes);
    return { ...formatted, files };
  };
}

/** For a tool's answer, so that the coder reads those files again before it edits them. */
export function formattedFiles({ files }: Formatted): { formatted?: string[] } {
  return files.length > 0 ? { formatted: files.map(({ path }) => path) } : {};
}
