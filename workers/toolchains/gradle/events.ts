import { z } from "zod";

const invocationSchema = z.object({
  kind: z.literal("test"),
  task: z.string(),
  suite: z.string(),
  /** As the test framework gives it, with parameters. */
  name: z.string(),
  status: z.enum(["SUCCESS", "FAILURE", "SKIPPED"]),
  /** The test process that ran it. A retry gets a new one. */
  process: z.string(),
  unstarted: z.boolean(),
  durationMs: z.number(),
  /** Each exception and its causes, as `class: message`. */
  errors: z.array(z.string()),
  stack: z.array(z.string()),
});
export type Invocation = z.infer<typeof invocationSchema>;

/** A line that report.init.gradle wrote. */
export const eventSchema = z.discriminatedUnion("kind", [
  invocationSchema,
  z.object({ kind: z.literal("device"), task: z.string(), results: z.string() }),
  z.object({ kind: z.literal("died"), task: z.string() }),
  z.object({ kind: z.literal("failed"), task: z.string(), messages: z.array(z.string()) }),
]);
export type BuildEvent = z.infer<typeof eventSchema>;
