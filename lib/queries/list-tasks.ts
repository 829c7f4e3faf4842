import { z } from "zod";
import { profileSchema } from "@/lib/domain/contract/proposal";
import { Fault, parseInput } from "@/lib/domain/reasons";
import { STATE_NAMES } from "@/lib/domain/task/states";
import { textSchema } from "@/lib/domain/text";
import { database } from "@/lib/store/database";
import { withoutBlanks } from "./parameters";
import { summarize, type TaskSummary } from "./task";

const PAGE_SIZE = 50;

const cursorSchema = z
  .string()
  .regex(/^\d{1,14}\.TASK-[A-Z0-9-]+$/, "expected the nextCursor of an earlier page")
  .transform((cursor) => ({ createdAt: new Date(Number.parseInt(cursor, 10)), id: cursor.replace(/^\d+\./, "") }));

export const filterSchema = z.object({
  state: z.enum(STATE_NAMES).optional(),
  repo: textSchema(100).optional(),
  q: textSchema(200).optional(),
  profile: profileSchema.optional(),
  /** E-mail addresses. */
  assignee: textSchema(254).optional(),
  requester: textSchema(254).optional(),
  cursor: cursorSchema.optional(),
});

export interface TaskList {
  items: TaskSummary[];
  nextCursor: string | null;
}

/** Newest first. Every word of `q` must be in the ID, the title or the start of the request. */
export async function listTasks(parameters: Record<string, unknown>): Promise<TaskList> {
  const { state, repo, q, cursor, ...fields } = parseInput(filterSchema, withoutBlanks(parameters));
  const words = q?.toLowerCase().split(/\s+/) ?? [];
  const fragments = await fragmentsFor(fields);
  const rows = await (await database()).task.findMany({
    where: {
      state,
      repository: repo ? { name: repo } : undefined,
      // The databases escape LIKE differently, so its special characters match any one here and exactly below.
      AND: [
        ...words.map((word) => ({ searchText: { contains: word.replace(/[%\\]/g, "_") } })),
        ...fragments.map((fragment) => ({ data: { contains: fragment } })),
      ],
      OR: cursor && [{ createdAt: { lt: cursor.createdAt } }, { createdAt: cursor.createdAt, id: { lt: cursor.id } }],
    },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: PAGE_SIZE + 1,
    select: { id: true, createdAt: true, searchText: true, data: true },
  });
  const last = rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1] : undefined;
  return {
    items: rows
      .slice(0, PAGE_SIZE)
      .filter(({ searchText }) => words.every((word) => searchText.includes(word)))
      .map(({ data }) => summarize(JSON.parse(data))),
    nextCursor: last ? `${last.createdAt.getTime()}.${last.id}` : null,
  };
}

/** These fields have no column. A quote inside a JSON string is escaped, so no text of a task can pass for one. */
async function fragmentsFor({
  profile,
  ...people
}: Pick<z.infer<typeof filterSchema>, "profile" | "assignee" | "requester">): Promise<string[]> {
  const fragments = profile ? [`"profile":"${profile}"`] : [];
  for (const [field, email] of Object.entries(people)) {
    const user = await (await database()).user.findUnique({ where: { email: email.toLowerCase() } });
    if (!user) throw new Fault("input.invalid", `${field}: nobody here has the address ${email}.`);
    fragments.push(`"${field}":{"id":"${user.id}"`);
  }
  return fragments;
}
