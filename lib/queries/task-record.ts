import { type EvidenceName, findEvidence } from "@/lib/domain/evidence/evidence";
import type { GateReport, RedReport, RunReport, SafetyReport } from "@/lib/domain/evidence/reports";
import type { Person } from "@/lib/domain/people";
import type { TestId } from "@/lib/domain/proof/run";
import type { Receipt } from "@/lib/domain/review/receipt";
import type { Task } from "@/lib/domain/task/task";
import { getBlob } from "@/lib/store/blobs";
import { database } from "@/lib/store/database";
import { loadRepository } from "@/lib/store/repositories";
import { type HistoryEntry, historyOf } from "./history";
import { getTask } from "./task";
import { withholdsNarrative } from "./withholding";

/** A task with the newest of the evidence that its page shows. A piece is null when it is absent or damaged. */
export interface TaskRecord {
  task: Task;
  history: HistoryEntry[];
  knownFailures: TestId[];
  plan: string | null;
  report: string | null;
  baseline: RunReport | null;
  red: RedReport | null;
  gate: GateReport | null;
  fresh: RunReport | null;
  safety: SafetyReport | null;
  receipt: Receipt | null;
  /** The receipt is kept from this reader. */
  withheld: boolean;
  abort: AbortReport | null;
  rotationAudit: string | null;
  /** Those of the above that no longer match their hash. */
  damaged: EvidenceName[];
}

/** `abort.json`: where the work that was written went. */
interface AbortReport {
  commit: string | null;
  note?: string;
  inPatch?: string[];
  droppedForSecrets?: string[];
}

export async function taskRecord(id: string, reader: Person): Promise<TaskRecord> {
  const db = await database();
  const task = await getTask(id);
  const damaged: EvidenceName[] = [];
  const text = async (name: EvidenceName): Promise<string | null> => {
    const ref = findEvidence(task.evidence, name);
    const bytes = ref && (await getBlob(db, ref.sha));
    if (bytes === null) damaged.push(name);
    return bytes?.toString() ?? null;
  };
  const json = async <Shape>(name: EvidenceName): Promise<Shape | null> => JSON.parse((await text(name)) ?? "null");
  const { overrides } = await loadRepository(db, { id: task.repository.id });
  const withheld = await withholdsNarrative(task, reader);
  const freshIsCurrent = findEvidence(task.evidence, "fresh.json")?.diffSha === task.sealed?.diffSha;
  return {
    task,
    history: await historyOf(id),
    // A task takes its own copy of the list when it is prepared.
    knownFailures: task.startTree ? task.knownFailures : (overrides.knownFailures ?? []),
    plan: await text("plan.md"),
    report: await text("report.md"),
    baseline: await json("baseline.json"),
    red: await json("red.json"),
    gate: await json("gate.json"),
    fresh: freshIsCurrent ? await json("fresh.json") : null,
    safety: await json("safety-report.json"),
    receipt: withheld ? null : await json("receipt.json"),
    withheld,
    abort: await json("abort.json"),
    rotationAudit: await text("rotation-audit.md"),
    damaged,
  };
}
