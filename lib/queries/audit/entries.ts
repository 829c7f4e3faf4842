import type { Decision } from "@/lib/domain/approvals/decision";
import type { Recorded } from "@/lib/domain/task/events";
import { auditName } from "@/lib/store/audit";
import { database } from "@/lib/store/database";

/** A decision on a task, or a change to settings or people. */
export interface Entry {
  /** `d` or `s`, for the table that it is from, and its row there. */
  id: string;
  at: string;
  by: string;
  /** `thing.verbed`, or for a decision `gate.approve`, `gate.request_changes` or `stop.ACTION`. */
  action: string;
  /** For a decision, its task's ID. */
  subject: string;
  before?: object | null;
  after?: object | null;
  decision?: Omit<Decision, "by" | "at" | "taskId" | "gate" | "decision">;
  /** For a decision: its task's title, and its link in the task's chain. */
  title?: string;
  eventHash?: string;
}

export const KINDS = ["decisions", "settings"] as const;
export type Kind = (typeof KINDS)[number];

/** For each kind, the row above the next one to read; 0 leaves that kind out. */
export type Position = Partial<Record<Kind, number>>;

/** Newest first. The two tables are each read in their own order and merged by time, so no entry is ever skipped. */
export async function readEntries(from: Position, most: number): Promise<{ entries: Entry[]; next: Position | null }> {
  const queues = {
    decisions: await decisions(from.decisions, most + 1),
    settings: await settings(from.settings, most + 1),
  };
  const entries: Entry[] = [];
  const next = { ...from };
  for (;;) {
    const kind = (queues.decisions[0]?.at ?? "") > (queues.settings[0]?.at ?? "") ? "decisions" : "settings";
    const entry = queues[kind].shift();
    if (!entry || entries.length === most) return { entries, next: entry ? next : null };
    entries.push(entry);
    next[kind] = Number(entry.id.slice(1));
  }
}

async function settings(lt: number | undefined, take: number): Promise<Entry[]> {
  const rows = await (await database()).auditEntry.findMany({ where: { id: { lt } }, orderBy: { id: "desc" }, take });
  return rows.map(({ id, at, by, action, subject, before, after }) => ({
    id: `s${id}`,
    at: at.toISOString(),
    by,
    action,
    subject,
    before: JSON.parse(before ?? "null"),
    after: JSON.parse(after ?? "null"),
  }));
}

async function decisions(lt: number | undefined, take: number): Promise<Entry[]> {
  const db = await database();
  const query = { orderBy: { id: "desc" }, take, include: { task: { select: { title: true } } } } as const;
  // A type at a time, since the index is in order only within one.
  const ofType = ["decided", "acted"].map((type) => db.event.findMany({ where: { type, id: { lt } }, ...query }));
  const rows = (await Promise.all(ofType)).flat().sort((one, other) => other.id - one.id);
  return rows.slice(0, take).map(({ id, taskId, data, hash, task }) => ({
    id: `d${id}`,
    ...decisionIn(data),
    subject: taskId,
    title: task.title,
    eventHash: hash,
  }));
}

/** An event that was tampered with must not take down the page from which it is found. */
function decisionIn(data: string): Pick<Entry, "at" | "by" | "action" | "decision"> {
  try {
    const event: Extract<Recorded, { type: "decided" | "acted" }> = JSON.parse(data);
    const at = new Date(event.at).toISOString();
    if (event.type === "acted") return { at, by: auditName(event.by), action: `stop.${event.action}` };
    const { by, at: _, taskId: __, gate, decision, ...terms } = event.decision;
    return { at, by: auditName(by), action: `${gate}.${decision}`, decision: terms };
  } catch {
    return { at: new Date(0).toISOString(), by: "Someone", action: "event.damaged" };
  }
}
