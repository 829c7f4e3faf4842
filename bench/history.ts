import { database } from "@/lib/store/database";

const EVENTS_EACH = 20;

/**
 * Copies an ended task, with its first twenty events, until there are `total` tasks. Copy number N is N minutes older,
 * and has the words `common` and `rare-N-` in its request. The commands would take hours.
 */
export async function growHistory(id: string, total: number): Promise<void> {
  const db = await database();
  const have = await db.task.count();
  const row = await db.task.findUniqueOrThrow({ where: { id } });
  const minutes = (count: number): Date => new Date(row.createdAt.getTime() - count * 60_000);
  for (let from = have; from < total; from += 500) {
    const numbers = Array.from({ length: Math.min(500, total - from) }, (_, index) => from + index);
    const copies = numbers.map((number) => {
      const copy = `TASK-COPY-${number}`;
      const searchText = `${copy} ${row.title} common rare-${number}-`.toLowerCase();
      return { ...row, id: copy, searchText, createdAt: minutes(number), data: row.data.replaceAll(id, copy) };
    });
    await db.task.createMany({ data: copies });
    await db.$executeRawUnsafe(`
      INSERT INTO "Event" ("taskId", "version", "type", "data", "hash")
      SELECT t."id", e."version", e."type", e."data", e."hash" FROM "Task" t, "Event" e
      WHERE t."id" IN (${copies.map((copy) => `'${copy.id}'`)}) AND e."taskId" = '${id}' AND e."version" <= ${EVENTS_EACH}`);
  }
}
