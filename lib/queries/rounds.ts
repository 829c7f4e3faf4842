import { findEvidence } from "@/lib/domain/evidence/evidence";
import type { ChangesReport } from "@/lib/domain/evidence/reports";
import type { Task } from "@/lib/domain/task/task";
import { getBlob } from "@/lib/store/blobs";
import { database } from "@/lib/store/database";

/** The latest round's by default. Null when it is absent or damaged. */
export async function changesOfRound({ evidence }: Task, round?: number): Promise<ChangesReport | null> {
  const ref = findEvidence(evidence, "changes.json", round);
  const bytes = ref && (await getBlob(await database(), ref.sha));
  return bytes ? JSON.parse(bytes.toString()) : null;
}
