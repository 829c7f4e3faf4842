import type { z } from "zod";
import { describeIssues, isFault, type Reason } from "@/lib/domain/reasons";

export interface ToolAnswer {
  status: "ok" | "refused" | "running";
  reasons: Reason[];
  [more: string]: unknown;
}

export interface Tool {
  name: string;
  description: string;
  schema: z.ZodType;
  run(input: unknown): Promise<ToolAnswer>;
}

/** Bad input and Faults become refusals, which a model can read and correct. Any other error is a bug, and is thrown. */
export function tool<S extends z.ZodType>(
  name: string,
  description: string,
  schema: S,
  run: (input: z.output<S>) => Promise<ToolAnswer>,
): Tool {
  return {
    name,
    description,
    schema,
    async run(input: unknown): Promise<ToolAnswer> {
      const parsed = schema.safeParse(input);
      if (!parsed.success) {
        return refused(describeIssues(parsed.error).map((message) => ({ code: "agent.invalid_input", message })));
      }
      try {
        return await run(parsed.data);
      } catch (error) {
        if (!isFault(error)) throw error;
        return refused([{ code: error.code, message: error.message }]);
      }
    },
  };
}

function refused(reasons: Reason[]): ToolAnswer {
  return { status: "refused", reasons };
}
