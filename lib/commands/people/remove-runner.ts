import { Fault } from "@/lib/domain/reasons";
import { isOnline } from "@/lib/domain/runner";
import { audit } from "@/lib/store/audit";
import { transaction } from "@/lib/store/database";
import { giveBackJobs } from "@/lib/store/jobs";
import { type Admin, requireAdmin } from "./admin";

/** Frees its repositories for any runner that can see them. If it was only frozen, it can write nothing when it wakes. */
export async function removeRunner(admin: Admin, name: string): Promise<{ name: string }> {
  const by = requireAdmin(admin);
  return transaction(async (tx) => {
    const runner = (await tx.runner.findMany()).find((row) => row.name === name);
    if (!runner) throw new Fault("missing.runner", `There is no runner ${name}.`);
    if (isOnline(runner, Date.now())) throw new Fault("conflict.runner", `${name} is online; stop it first.`);
    const served = await tx.repository.findMany({ where: { runner: name }, select: { name: true } });
    await giveBackJobs(tx, name);
    await tx.repository.updateMany({ where: { runner: name }, data: { runner: null } });
    await tx.runner.delete({ where: { name } });
    await audit(tx, by, "runner.removed", name, { repositories: served.map((row) => row.name) }, null);
    return { name };
  });
}
