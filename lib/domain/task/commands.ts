import type { AgentRole } from "../activity";
import type { DecisionTerms } from "../approvals/decision";
import type { Contract } from "../contract/contract";
import type { GlobMatch, Proposal } from "../contract/proposal";
import type { StoredEvidence } from "../evidence/evidence";
import type { Caller, Person } from "../people";
import type { TestId } from "../proof/run";
import type { Destination, PullRequest } from "../publication/publication";
import type { Reason, Refusal } from "../reasons";
import type { ReceiptCheck } from "../review/outside";
import type { SubmittedVerdict } from "../review/verdict";
import type { Mode, Progress } from "../rotation/rotation";
import type { Schedule } from "../schedule/schedule";
import type { Check } from "../supervision/check";
import type { Issue } from "./issue";
import type { Attachment, Note } from "./notes";
import type { Action } from "./stops";
import type { Base, Red, Sealed, Session } from "./task";
import type { SessionUsage } from "./usage";

/** `successorId` is used only if the command supersedes the task. */
export type PersonCommand = { by: Caller } & (
  | { type: "answer"; text: string; attachments: Attachment[] }
  | ({ type: "comment"; text: string; attachments: Attachment[]; to?: "coder" } & Pick<Note, "finding">)
  | { type: "assign"; to: Person | null }
  | { type: "schedule"; change: Partial<Schedule> }
  | { type: "rotate"; mode: Mode; agent?: string; id: string }
  | { type: "decide"; input: DecisionTerms; attachments: Attachment[]; successorId: string }
  | { type: "act"; action: Action; note?: string; successorId: string }
  | { type: "follow-up"; about: string; taskId: string }
  | { type: "report-damage"; damaged: string[] }
);

export interface Preparation {
  base: Base;
  startTree: string;
  knownFailures: TestId[];
}

export type PublicationReport =
  | { type: "redirect"; url: string }
  | { type: "begin-push"; diffSha: string }
  | { type: "push" }
  | { type: "publish" }
  | { type: "observe"; pullRequest: PullRequest }
  | { type: "merge"; commit: string | null }
  | { type: "close-unmerged" };

/** What a step measured or an agent's tool call asked for. */
export type Report =
  | { type: "open-session"; role: AgentRole; session: Session; sandboxed: boolean }
  | { type: "read-issue"; issue: Issue }
  | { type: "ask"; questions: string[] }
  | { type: "propose"; proposal: Proposal; matches: GlobMatch[]; base: Base }
  | { type: "draft"; contract: Contract; diffSha: string; base: Base }
  | { type: "wait"; why: string | null }
  | { type: "start" }
  | ({ type: "prepare"; contract: Contract } & Preparation)
  | { type: "record-red"; red: Red }
  | { type: "refuse-work"; refusals: [Refusal, ...Refusal[]]; output: string }
  | { type: "seal"; sealed: Sealed; sandboxed: boolean; receiptGaps: string[] }
  | ({ type: "check-receipt" } & ReceiptCheck)
  | { type: "judge"; verdict: SubmittedVerdict }
  | { type: "finalize"; damaged: string[]; check?: Check }
  | { type: "check"; check: Check }
  | { type: "advance-rotation"; progress: Progress }
  | ({ type: "reseal"; sealed: Sealed; sandboxed: boolean } & Preparation)
  | { type: "begin-landing"; diffSha: string }
  | { type: "land"; commit: string; destination?: Destination }
  | PublicationReport
  | { type: "stop"; reason: Reason; detail?: string }
  | { type: "attach" };

export type RunnerCommand = Report & { attempt: number; evidence: StoredEvidence[] };

/** It belongs to no attempt: a session is still closing when its step has moved the task on. */
type Account = { type: "account"; sessionId: string; usage: SessionUsage };

export type Command = PersonCommand | RunnerCommand | Account;

export type Of<Type extends Command["type"]> = Extract<Command, { type: Type }>;
