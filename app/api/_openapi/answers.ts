import { z } from "zod";
import { roleSchema } from "@/lib/domain/people";
import { overridesSchema } from "@/lib/domain/settings";
import { reason, TASK_ANSWERS, time } from "./task-answers";

const text = z.string();

const Settings = overridesSchema.loose();

const Repository = z.object({
  name: text,
  path: text,
  sample: z.boolean(),
  status: z.enum(["checking", "problem", "ready"]),
  problem: reason.nullable(),
  settings: Settings.nullable().describe("What holds now: the overrides on top of what was detected."),
  overrides: Settings.describe("What an admin has chosen."),
  detected: z.looseObject({ testTasks: z.array(text), testPaths: z.array(text) }).nullable(),
});

/** What callers may rely on. An answer may hold more, for the pages. */
export const ANSWERS = {
  ...TASK_ANSWERS,
  Repository,
  RepositoryList: z.object({ items: z.array(Repository) }),
  Settings,
  Log: z.object({ text }),
  Person: z.object({ id: text, name: text, email: text, role: roleSchema }),
  Link: z.object({ id: text, email: text, url: text, expiresAt: time, warning: text.nullable() }),
  Token: z.object({ token: text.describe("It is shown only now.") }),
  Channel: z.object({ id: text, name: text, format: text, host: text, secret: text.describe("It is shown only now.") }),
  Notifications: z.object({ items: z.array(z.object({ id: text, subject: text, lines: z.array(text), path: text })) }),
  NotificationChoice: z.object({ email: z.boolean() }),
  Mark: z.object({ event: z.int(), chunk: z.int(), setup: text, role: roleSchema }),
  ChainCheck: z.object({
    tasks: z.int(),
    events: z.int(),
    records: z.int(),
    problems: z.array(z.object({ taskId: text, problem: text })),
  }),
  RpcAnswer: z.object({
    jsonrpc: z.literal("2.0"),
    id: z.union([text, z.number(), z.null()]),
    result: z.looseObject({}).optional(),
    error: z.object({ code: z.int(), message: text, data: z.object({ code: text }).optional() }).optional(),
  }),
  OpenApi: z.looseObject({ openapi: text }),
  Id: z.object({ id: text }),
  Name: z.object({ name: text }),
  Error: z.object({ error: reason }),
};
