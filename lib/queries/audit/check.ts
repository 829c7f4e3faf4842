import type { KeyObject } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { commitProblem, headProblem, replay, type StoredTask } from "@/lib/attest/chain";
import { readRecords, type SignedRecord } from "@/lib/attest/envelope";
import { parsePublicKeys } from "@/lib/attest/keys";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import { getBlob } from "@/lib/store/blobs";
import { database, type Transaction, transaction } from "@/lib/store/database";
import { publicKeys } from "@/lib/store/signing-key";

const BATCH = 25;
const WITH_EVENTS = { events: { orderBy: { version: "asc" } } } as const;

export interface ChainCheck {
  tasks: number;
  events: number;
  records: number;
  /** The first of each task. */
  problems: { taskId: string; problem: string }[];
}

/** `copies` are records from outside the database, which whoever altered it could not have signed anew. */
export async function checkChains(copies: SignedRecord[] = []): Promise<ChainCheck> {
  const [db, keys] = [await database(), parsePublicKeys(await publicKeys())];
  const unmet = new Map<string, SignedRecord[]>();
  for (const copy of copies) {
    const { taskId } = copy.statement.predicate;
    unmet.set(taskId, [...(unmet.get(taskId) ?? []), copy]);
  }
  const check: ChainCheck = { tasks: 0, events: 0, records: 0, problems: [] };
  for await (const stored of allTasks(db)) {
    const { id, events } = stored;
    const own = unmet.get(id) ?? [];
    const again = async (tx: Transaction): Promise<string | null> =>
      problemOf(tx, await tx.task.findUniqueOrThrow({ where: { id }, include: WITH_EVENTS }), keys, own);
    // A task may move on between the reading of its row and of its events, but not within a transaction.
    const problem = (await problemOf(db, stored, keys, own)) && (await transaction(again));
    if (problem) check.problems.push({ taskId: id, problem });
    check.tasks++;
    check.events += events.length;
    check.records += Number(events.some(({ type }) => type === "landed"));
    unmet.delete(id);
  }
  // Another installation may land in the same repository, with its own key.
  const gone = [...unmet].filter(([, records]) => records.some((record) => record.isSignedBy(keys)));
  check.problems.push(...gone.map(([taskId]) => ({ taskId, problem: "It landed, and is not in the database." })));
  return check;
}

async function* allTasks(db: Transaction): AsyncGenerator<StoredTask> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const where: { id: { gt: string } } = { id: { gt: after } };
    const rows = await db.task.findMany({ where, orderBy: { id: "asc" }, take: BATCH, include: WITH_EVENTS });
    yield* rows;
    after = rows[BATCH - 1]?.id;
    // SQLite answers without leaving the event loop, which would keep every other request waiting.
    await setImmediate();
  }
}

async function problemOf(
  db: Transaction,
  stored: StoredTask,
  keys: KeyObject[],
  copies: SignedRecord[],
): Promise<string | null> {
  const replayed = replay(stored);
  if ("problem" in replayed) return replayed.problem;
  const { task, landed } = replayed;
  // A landing that was cut off leaves a copy for a commit that the next attempt replaced.
  const problems = copies.map(({ statement }) => headProblem(stored, statement));
  if (landed.length > 0) {
    const ref = findEvidence(task.evidence, "record.json");
    const [record] = readRecords((ref && (await getBlob(db, ref.sha))?.toString()) ?? "");
    if (!record) return "It landed, and its signed record is missing or damaged.";
    if (!record.isSignedBy(keys)) return "Its record is not signed by a key of this installation.";
    problems.push(
      headProblem(stored, record.statement),
      commitProblem(landed, [record]),
      commitProblem(landed, copies),
    );
  }
  return problems.find(Boolean) ?? null;
}
