import { isSameBuild } from "@/lib/domain/onboarding/change";
import { transaction } from "@/lib/store/database";
import { loadRepository, type Repository } from "@/lib/store/repositories";

export type Inspection =
  Pick<Repository, "problem"> | (Pick<Repository, "path" | "detected"> & { targetBranch: string });

/** Null if an admin has meanwhile pointed it at something else. */
export function recordInspection(inspected: Repository, inspection: Inspection): Promise<Repository | null> {
  const { id } = inspected;
  return transaction(async (tx) => {
    const now = await loadRepository(tx, { id });
    if (!isSameQuestion(inspected, now)) return null;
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

function isSameQuestion(then: Repository, now: Repository): boolean {
  return (
    (then.runner === null || then.runner === now.runner) &&
    then.path === now.path &&
    then.overrides.targetBranch === now.overrides.targetBranch &&
    isSameBuild(then.overrides.toolchain, now.overrides.toolchain) &&
    !(then.detected && !now.detected)
  );
}
