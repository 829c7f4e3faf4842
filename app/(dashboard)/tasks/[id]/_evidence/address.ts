import type { EvidenceRef } from "@/lib/domain/evidence/evidence";

/** By hash, so that a page gets the version that it was rendered with and never a newer one. */
export function evidencePath(taskId: string, { name, sha }: EvidenceRef): string {
  return `/tasks/${taskId}/evidence/${name}?sha=${sha}`;
}
