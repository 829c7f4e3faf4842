import { z } from "zod";
import { receiptResultSchema } from "@/lib/commands/outside/check-receipt";
import { reviewRequestSchema } from "@/lib/commands/outside/open-review";
import { reviewResultSchema } from "@/lib/commands/outside/record-review";
import type { Operations } from "../operation";

const METHODS = {
  main_review_result: receiptResultSchema,
  create_acceptance: reviewRequestSchema,
  record_acceptance_result: reviewResultSchema,
};

const id = z.union([z.string(), z.number()]).optional();
const calls = Object.entries(METHODS).map(([method, params]) =>
  z.object({ jsonrpc: z.literal("2.0"), id, method: z.literal(method), params }),
);

export const REVIEWERS: Operations = {
  "POST /rpc": {
    summary: "Check a receipt or review a change, in JSON-RPC 2.0",
    description: "A refused call is a JSON-RPC error with status 200. A call with no id gets 204.",
    body: z.union(calls),
    answer: "RpcAnswer",
  },
};
