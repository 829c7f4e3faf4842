import { AGENT_EVENTS, describeLanding } from "@/lib/attest/describe";
import { signStatement } from "@/lib/attest/envelope";
import { database } from "@/lib/store/database";
import { signingKey } from "@/lib/store/signing-key";

/** The text of `record.json`, for the task as the database has it now. */
export async function signRecord(taskId: string, landed: { commit: string; tree: string }): Promise<string> {
  const events = {
    where: { type: { in: AGENT_EVENTS } },
    orderBy: { version: "asc" },
    select: { data: true },
  } as const;
  const row = await (await database()).task.findUniqueOrThrow({ where: { id: taskId }, include: { events } });
  const statement = describeLanding(JSON.parse(row.data), {
    ...landed,
    agentEvents: row.events.map(({ data }) => JSON.parse(data)),
    chain: { version: row.version, hash: row.headHash },
    signedAt: new Date().toISOString(),
  });
  return signStatement(statement, await signingKey());
}
