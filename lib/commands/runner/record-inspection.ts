import { transaction } from "@/lib/store/database";
import { loadRepository, type Repository } from "@/lib/store/repositories";

export type Inspection =
  Pick<Repository, "problem"> | (Pick<Repository, "path" | "detected"> & { targetBranch: string });

export function recordInspection(inspected: Repository, inspection: Inspection): Promise<Repository> {
  const { id } = inspected;
  return transaction(async (tx) => {
    const now = await loadRepository(tx, { id });
    // An admin pointed it elsewhere meanwhile, which has queued an inspection of its own.
    if (now.path !== inspected.path || now.overrides.targetBranch !== inspected.overrides.targetBranch) return now;
    const data =
      "problem" in inspection
        ? { problem: JSON.stringify(inspection.problem) }
        : {
            path: inspection.path,
            overrides: JSON.stringify({ ...now.overrides, targetBranch: inspection.targetBranch }),
            detected: inspection.detected && JSON.stringify(inspection.detected),
            problem: null,
          };
    await tx.repository.update({ where: { id }, data });
    return loadRepository(tx, { id });
  });
}
