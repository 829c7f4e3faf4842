import type { EvidenceRef } from "@/lib/domain/evidence/evidence";

/** By hash, so that a page gets the version that it was rendered with and never a newer one. */
export function evidencePath(taskId: string, { name, sha }: EvidenceRef): string {
  return `/tasks/${taskId}/evidence/${name}?sha=${sha}`;
}

/** A side of a changed file, or an output of the build. */
export function filePath(taskId: string, sha: string): string {
  return `/tasks/${taskId}/files/${sha}`;
}

export interface Place {
  path: string;
  line?: number;
}

/** For a plain `<a>` on the task's page, or after its address: opens the Changes tab at a file and line. */
export function changesLink({ path, line }: Place): string {
  return `#changes?${new URLSearchParams({ path, ...(line && { line: String(line) }) })}`;
}

export function placeOf(query: string): Place | undefined {
  const { path, line } = Object.fromEntries(new URLSearchParams(query));
  return path ? { path, line: Number(line) || undefined } : undefined;
}
