// A process that competes for the database: it counts up in transactions, and adds rows outside them.
import { closeDatabase, database, transaction } from "../database";

const [name, times] = process.argv.slice(2);
const key = "counter";

async function step(index: number) {
  await transaction(async (tx) => {
    const value = String(Number((await tx.setting.findUnique({ where: { key } }))?.value ?? 0) + 1);
    await tx.setting.upsert({ where: { key }, create: { key, value }, update: { value } });
  });
  await (await database()).logChunk.create({ data: { taskId: "", entries: `${name} ${index}` } });
}

await Promise.all(Array.from({ length: Number(times) }, (_, index) => step(index)));
await closeDatabase();
