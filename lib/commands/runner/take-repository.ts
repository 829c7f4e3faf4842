import { transaction } from "@/lib/store/database";
import { enqueue } from "@/lib/store/jobs";
import type { Repository } from "@/lib/store/repositories";

const UNSEEN = "setup.no_runner";

/** Does nothing if another runner, or an admin, was quicker. A sample that is not on this machine is copied again. */
export function takeRepository(name: string, { id, path, runner }: Repository, isHere: boolean): Promise<void> {
  return transaction(async (tx) => {
    const row = await tx.repository.findFirst({ where: { id, path, runner } });
    if (!row) return;
    const problem = JSON.parse(row.problem ?? "null")?.code === UNSEEN ? null : row.problem;
    const isLostSample = row.sample && path !== "" && !isHere;
    const afresh = isLostSample ? { path: "", detected: null } : {};
    await tx.repository.update({ where: { id }, data: { runner: name, problem, ...afresh } });
    if (isLostSample) await enqueue(tx, { kind: "inspect", repositoryId: id });
  });
}

/** It stays free, for a runner that starts later. */
export async function recordUnseen({ id, path }: Repository): Promise<void> {
  const message = `No runner has a folder at "${path}"; correct the path, or start a runner on the machine that has it.`;
  const data = { problem: JSON.stringify({ code: UNSEEN, message }) };
  await transaction((tx) => tx.repository.updateMany({ where: { id, path, runner: null }, data }));
}

/** On SQLite, where they can only be this worker's former names. */
export async function forgetOtherRunners(name: string): Promise<void> {
  await transaction((tx) => tx.runner.deleteMany({ where: { name: { not: name } } }));
}
