import { Fault } from "@/lib/domain/reasons";
import { isOnline, type RunnerInfo } from "@/lib/domain/runner";
import { transaction } from "@/lib/store/database";

export interface Identity {
  name: string;
  folder: string;
  instance: string;
}

/**
 * Takes the runner's name on a shared database, which shuts out the worker that had it. An earlier worker of the same
 * data folder is known to be gone, since this one holds the folder's lock; any other must first fall silent.
 */
export function join({ name, folder, instance }: Identity, info: RunnerInfo): Promise<void> {
  return transaction(async (tx) => {
    const holder = await tx.runner.findUnique({ where: { name } });
    if (holder && holder.folder !== folder && isOnline(holder, Date.now())) {
      throw new Fault(
        "setup.worker",
        `Another runner named ${name} is online; give this one its own "name" in runner.json, or, to replace that one, stop it and wait 30 seconds.`,
      );
    }
    const formerNames = (await tx.runner.findMany({ where: { folder } })).map((row) => row.name);
    await tx.repository.updateMany({ where: { runner: { in: formerNames } }, data: { runner: name } });
    await tx.runner.deleteMany({ where: { name: { in: [name, ...formerNames] } } });
    await tx.runner.create({ data: { name, folder, instance, info: JSON.stringify(info), seenAt: new Date() } });
  });
}
