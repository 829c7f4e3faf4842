import { z } from "zod";
import type { Caller } from "@/lib/domain/people";
import { parseInput } from "@/lib/domain/reasons";
import { transaction } from "@/lib/store/database";

export const choiceSchema = z.strictObject({ email: z.boolean() });

export async function chooseNotifications({ id }: Caller, body: unknown): Promise<{ email: boolean }> {
  const { email } = parseInput(choiceSchema, body);
  await transaction((tx) => tx.user.update({ where: { id }, data: { wantsEmail: email }, select: { id: true } }));
  return { email };
}
