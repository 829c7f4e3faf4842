import { createContext, use } from "react";
import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import type { Finding } from "@/lib/domain/review/verdict";
import type { LineComment } from "@/lib/domain/task/notes";
import type { LineDrafts } from "./use-line-drafts";
import type { Viewed } from "./use-viewed";

/** The last `changes.json` of a round, with what was said about its lines. */
export interface Round {
  ref: EvidenceRef;
  findings: Finding[];
  comments: (LineComment & { by: string })[];
}

/** What every file of one comparison needs. */
export interface Review {
  taskId: string;
  /** Absent for the base. */
  from?: Round;
  to: Round;
  /** The diff that the reader can comment on, if that is the one shown. */
  openDiffSha?: string;
  split: boolean;
  viewed: Viewed;
  drafts: LineDrafts;
}

export const ReviewContext = createContext<Review | null>(null);

export function useReview(): Review {
  const review = use(ReviewContext);
  if (!review) throw new Error("useReview needs a Viewer above it.");
  return review;
}
