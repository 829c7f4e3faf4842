import type { AgentRole } from "../activity";
import type { Decision } from "../approvals/decision";
import type { Contract } from "../contract/contract";
import type { GlobMatch, Proposal } from "../contract/proposal";
import type { StoredEvidence } from "../evidence/evidence";
import type { TestId } from "../proof/run";
import type { Destination, PullRequest, Stage } from "../publication/publication";
import type { Reason, Refusal } from "../reasons";
import type { ReceiptCheck } from "../review/outside";
import type { Verdict } from "../review/verdict";
import type { Progress, Rotation } from "../rotation/rotation";
import type { Schedule } from "../schedule/schedule";
import type { Check } from "../supervision/check";
import type { Issue } from "./issue";
import type { Note } from "./notes";
import type { State } from "./states";
import type { Action } from "./stops";
import type { Base, Feedback, Named, Red, Request, Sealed, Session } from "./task";
import type { SessionUsage } from "./usage";

export type TaskEvent =
  | { type: "requested"; request: Request }
  | { type: "moved"; to: State }
  | { type: "stopped"; to: State; reason: Reason; detail?: string }
  | { type: "session-opened"; role: AgentRole; session: Session; sandboxed: boolean }
  | { type: "issue-read"; issue: Issue }
  | { type: "asked"; questions: string[] }
  | { type: "noted"; note: Omit<Note, "at" | "round"> }
  | { type: "assigned"; by: Named; to: Named | null }
  | { type: "scheduled"; by: Named; schedule: Schedule }
  | { type: "waited"; why: string | null }
  | { type: "used"; sessionId: string; usage: SessionUsage }
  | { type: "proposed"; proposal: Proposal; matches: GlobMatch[]; base: Base }
  | { type: "drafted"; contract: Contract; diffSha: string | null; base: Base }
  | { type: "decided"; decision: Decision }
  | { type: "acted"; action: Action; by: Named }
  | { type: "prepared"; base: Base; startTree: string; knownFailures: TestId[] }
  | { type: "red-recorded"; red: Red }
  | { type: "work-refused"; refusals: Refusal[]; output: string }
  | { type: "sealed"; sealed: Sealed; sandboxed: boolean }
  | ({ type: "receipt-checked" } & ReceiptCheck)
  | { type: "judged"; verdict: Verdict }
  | { type: "round-opened"; feedback: Feedback | null; spendsRework: boolean }
  | { type: "checked"; check: Check }
  | { type: "rotation-began"; rotation: Rotation }
  | { type: "rotation-resumed"; by: Named }
  | { type: "rotation-advanced"; progress: Progress }
  | { type: "landing-began" }
  | { type: "landed"; commit: string; destination?: Destination }
  | PublicationEvent
  | { type: "superseded"; successorId: string }
  | { type: "evidence-stored"; files: StoredEvidence[] };

export type PublicationEvent =
  | { type: "staged"; to: Stage; stop?: Reason & { detail?: string } }
  | { type: "redirected"; url: string }
  | { type: "pushed" }
  | { type: "observed"; pullRequest: PullRequest }
  | { type: "merged"; commit: string | null }
  | { type: "followed-up"; by: Named; about: string; taskId: string };

/** An event as it is stored. */
export type Recorded = TaskEvent & { at: string };

/** What `decide` answers: what happened, or why nothing did. */
export type Outcome = TaskEvent[] | Reason;

export function moved(to: State): TaskEvent {
  return { type: "moved", to };
}

/** A publication's move. Like the task's own, it begins a new attempt. */
export function staged(to: Stage): TaskEvent {
  return { type: "staged", to };
}

export function stopped(to: State, { code, message }: Reason, detail?: string): TaskEvent {
  return { type: "stopped", to, reason: { code, message }, detail };
}
