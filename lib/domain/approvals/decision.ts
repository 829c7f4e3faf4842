import { z } from "zod";
import { attachmentIdsSchema, lineCommentSchema } from "../task/notes";
import type { Named } from "../task/task";
import { textSchema } from "../text";

import type { PasskeyProof } from "./passkey";

export const gateSchema = z.enum(["proposal", "contract", "acceptance", "abort", "publish"]);
export type Gate = z.infer<typeof gateSchema>;

/** Blank is the same as none. */
export const commentSchema = z.preprocess(
  (text) => (typeof text === "string" && text.trim() === "" ? undefined : text),
  textSchema(20_000).optional(),
);

export const decisionSchema = z.object({
  gate: gateSchema,
  decision: z.enum(["approve", "request_changes"]),
  diffSha: z.string().max(200),
  subjectSha: z.string().max(200),
  nonce: z.string().max(200),
  comment: commentSchema,
  /** With a request for changes at acceptance: they go to the coder together. */
  lineComments: z.array(lineCommentSchema).max(200).optional(),
  attachments: attachmentIdsSchema,
  /** The tick that `testPolicy: "not-required"` needs. */
  waiveRed: z.boolean().optional(),
  /** A written reason for each of the card's `waivers`, by its ID. */
  waivers: z.record(z.string().max(1100), textSchema(2000, "a waiver needs a written reason")).optional(),
});
export type DecisionTerms = Omit<z.infer<typeof decisionSchema>, "nonce" | "attachments"> & { passkey?: PasskeyProof };

export interface Decision extends DecisionTerms {
  by: Named;
  taskId: string;
  repository: string;
  targetBranch: string | null;
  baseCommit: string | null;
  round: number;
  at: string;
}
