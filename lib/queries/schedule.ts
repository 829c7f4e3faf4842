import type { Circumstances } from "@/lib/domain/schedule/waits";
import type { State } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import { dependenciesOf } from "@/lib/store/dependencies";

const CODING: State[] = ["PREPARING", "CODING"];
const RESULTS: State[] = [...CODING, "READY_FOR_REVIEW", "REVIEWING", "AWAITING_HUMAN"];

/** How busy a repository is. */
export interface Load extends Pick<Circumstances, "results"> {
  coding: number;
}

export async function loadOfRepositories(): Promise<Map<string, Load>> {
  const groups = await (await database()).task.groupBy({
    by: ["repositoryId", "state"],
    where: { state: { in: RESULTS } },
    _count: true,
  });
  const loads = new Map<string, Load>();
  for (const { repositoryId, state, _count: tasks } of groups) {
    const { results = 0, coding = 0 } = loads.get(repositoryId) ?? {};
    const coders = CODING.includes(state as State) ? tasks : 0;
    loads.set(repositoryId, { results: results + tasks, coding: coding + coders });
  }
  return loads;
}

export async function dependenciesOfTask({ dependsOn }: Task): Promise<Task[]> {
  return dependenciesOf(await database(), dependsOn);
}

export async function awaitingAcceptance(repositoryId: string): Promise<Task[]> {
  const where = { repositoryId, state: "AWAITING_HUMAN" satisfies State };
  const rows = await (await database()).task.findMany({ where, select: { data: true }, orderBy: { createdAt: "asc" } });
  return rows.map(({ data }) => JSON.parse(data));
}
