import { database } from "@/lib/store/database";
import { wholeNumber } from "../parameters";
import { type Change, changesBetween, deedOf } from "./words";

const PAGE = 50;

export interface AuditItem {
  id: number;
  at: string;
  by: string;
  /** What follows `by` in a sentence. */
  deed: string;
  changes: Change[];
}

/** Newest first. A cursor that makes no sense gives the first page. */
export async function listAudit(cursor?: string): Promise<{ items: AuditItem[]; nextCursor: string | null }> {
  const where = { id: { lt: wholeNumber.safeParse(cursor).data } };
  const rows = await (await database()).auditEntry.findMany({ where, orderBy: { id: "desc" }, take: PAGE + 1 });
  const items = rows.slice(0, PAGE).map(({ id, at, by, action, subject, before, after }) => ({
    id,
    at: at.toISOString(),
    by,
    deed: deedOf(action, subject),
    changes: changesBetween(JSON.parse(before ?? "null"), JSON.parse(after ?? "null")),
  }));
  return { items, nextCursor: rows.length > PAGE ? String(items.at(-1)?.id) : null };
}
