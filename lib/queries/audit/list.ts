import { wholeNumber } from "../parameters";
import { type Entry, KINDS, type Kind, readEntries } from "./entries";
import { type Change, changesBetween, decisionDeed, deedOf } from "./words";

const PAGE = 50;

export interface AuditItem extends Pick<Entry, "id" | "at" | "by" | "decision"> {
  /** What follows `by` in a sentence, which for a decision ends with `task`. */
  deed: string;
  task?: { id: string; title: string };
  changes: Change[];
}

/** Newest first. A cursor that makes no sense gives the first page. */
export async function listAudit(cursor = "", only?: Kind): Promise<{ items: AuditItem[]; nextCursor: string | null }> {
  const rows = cursor.split("-").map((row) => wholeNumber.safeParse(row).data);
  const from = Object.fromEntries(KINDS.map((kind, at) => [kind, only && only !== kind ? 0 : rows[at]]));
  const { entries, next } = await readEntries(from, PAGE);
  return { items: entries.map(itemOf), nextCursor: next && KINDS.map((kind) => next[kind]).join("-") };
}

function itemOf({ id, at, by, action, subject, before = null, after = null, decision, title }: Entry): AuditItem {
  if (title === undefined) return { id, at, by, deed: deedOf(action, subject), changes: changesBetween(before, after) };
  return { id, at, by, deed: decisionDeed(action), task: { id: subject, title }, decision, changes: [] };
}
