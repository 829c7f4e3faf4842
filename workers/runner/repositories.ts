import { forgetOtherRunners, recordUnseen, takeRepository } from "@/lib/commands/runner/take-repository";
import { databaseUrl } from "@/lib/config/environment";
import { database } from "@/lib/store/database";
import { loadRepository } from "@/lib/store/repositories";
import { inspectRepository } from "@/workers/git/inspect";
import { faultOf } from "./faults";
import { lookOnBell } from "./on-bell";
import type { Runner } from "./runner";

/** For the runner that can see a repository to take it, before another says that none can. */
const GRACE_MS = 5000;

/** Takes each free repository whose folder is on this machine. On SQLite it takes them all. */
export async function takeRepositories({ name, shutdown }: Pick<Runner, "name" | "shutdown">): Promise<void> {
  const isAlone = !databaseUrl();
  const where = { OR: [{ runner: null }, ...(isAlone ? [{ runner: { not: name } }] : [])] };
  let freeSince = new Map<string, number>();

  async function look(): Promise<void> {
    const db = await database();
    const free = await db.repository.findMany({ where, select: { id: true } });
    freeSince = new Map(free.map(({ id }) => [id, freeSince.get(id) ?? Date.now()]));
    for (const [id, since] of freeSince) {
      const repository = await loadRepository(db, { id });
      if (!isAlone && repository.runner) continue;
      const isHere = await canSee(repository.path);
      if (isHere || isAlone || repository.sample) await takeRepository(name, repository, isHere);
      else if (!repository.problem && Date.now() - since > GRACE_MS) await recordUnseen(repository);
    }
  }

  if (isAlone) await forgetOtherRunners(name).catch(console.error);
  await lookOnBell(look, shutdown);
}

/** Whatever else is wrong with the folder is for its inspection to say. */
function canSee(path: string): Promise<boolean> {
  return inspectRepository(path).then(Boolean, (error) => faultOf(error).code !== "setup.folder");
}
