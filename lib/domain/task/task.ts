import type { AgentRole } from "../activity";
import type { Decision } from "../approvals/decision";
import type { Contract } from "../contract/contract";
import type { GlobMatch, Profile, Proposal } from "../contract/proposal";
import type { EvidenceRef } from "../evidence/evidence";
import type { Concern } from "../evidence/reports";
import type { Person } from "../people";
import type { TestId } from "../proof/run";
import type { Publication } from "../publication/publication";
import type { Reason, Refusal } from "../reasons";
import type { Finding, Verdict } from "../review/verdict";
import type { Rotation } from "../rotation/rotation";
import type { Schedule } from "../schedule/schedule";
import type { Cast } from "../settings";
import type { Check } from "../supervision/check";
import type { Issue } from "./issue";
import type { Attachment, Note } from "./notes";
import type { State } from "./states";
import type { SessionUsage } from "./usage";

export type Named = Omit<Person, "role">;

/** What a task starts with. */
export interface Request extends Schedule {
  id: string;
  repository: { id: string; name: string };
  requester: Named;
  request: string;
  attachments: Attachment[];
  assignee: Named | null;
  profile: Profile;
  /** Chosen for this task, in place of the repository's. */
  agents: Cast;
  /** A successor starts from its predecessor's proposal and notes, and from none of its approvals. */
  predecessor: { id: string; proposal: Proposal | null; notes: Note[] } | null;
  /** The task whose pull request this one adds to, while that is open. */
  followsUp?: string;
  /** Brought in by `countersign import`. They stand in for the planner's; a successor does not inherit them. */
  imported?: { proposal: Proposal; plan: string };
}

/** Everything that is known of a task: the projection of its events. */
export interface Task extends Request {
  title: string;
  state: State;
  createdAt: string;
  stateSince: string;
  /** Counts moves. A runner's command names the attempt it belongs to, and a stale one is refused. */
  attempt: number;
  round: number;
  stop: Stop | null;
  /** Why the runner is not working on it, though a machine has the turn. */
  waiting: string | null;
  issue: Issue | null;
  /** Open while the task is in `NEEDS_INPUT`. */
  questions: string[];
  notes: Note[];
  proposal: Proposal | null;
  /** The one on which changes were requested. */
  previousProposal: Proposal | null;
  matches: GlobMatch[];
  contract: Contract | null;
  /** The diff SHA of the two planning files. */
  planningDiffSha: string | null;
  base: Base | null;
  /** The base with the planning files: what the coder starts from. */
  startTree: string | null;
  knownFailures: TestId[];
  sessions: Partial<Record<AgentRole, Session>>;
  red: Red | null;
  /** What the coder is told when it next has the turn, besides the notes to it. */
  feedback: Feedback | null;
  /** In this round. */
  refusedSubmissions: number;
  reworks: number;
  sealed: Sealed | null;
  /** The outside reviewer that an outside receipt check named for the sealed work. */
  acceptorId: string | null;
  verdict: Verdict | null;
  findings: Finding[];
  decisions: Decision[];
  /** The acceptances that still stand. */
  acceptances: Decision[];
  /** The runner is moving the target branch or pushing, so it is too late to abort. */
  landing: boolean;
  commit: string | null;
  /** Only with `landing: "branch"`, and from the landing on. */
  publication: Publication | null;
  successorId: string | null;
  /** True once any step has run with the sandbox off. */
  unsandboxed: boolean;
  /** By session ID. */
  usage: Record<string, SessionUsage>;
  /** A person has taken it on from a stop, and so also from the settings as they are now. */
  resumed: boolean;
  /** How many task budgets it may use: a person who goes on after one is spent adds another. */
  budgets: number;
  /** The day on which a person let it go past the repository's daily budget. */
  exemptOn: string | null;
  /** The supervisor's latest checks; `supervision.md` has them all. */
  checks: Check[];
  /** The latest. */
  rotation: Rotation | null;
  evidence: EvidenceRef[];
}

export interface Stop extends Reason {
  detail?: string;
  /** The state that stopped. */
  from: State;
}

export interface Base {
  branch: string;
  commit: string;
  tree: string;
}

export interface Session {
  /** Ours, since nothing makes an agent's own IDs unique. */
  id: string;
  agentSessionId: string;
  agent: string;
  model: string | null;
  scripted: boolean;
}

export interface Red {
  /** The tree that failed, and the tree that it was a change to. */
  tree: string;
  startTree: string;
  expectedFailure: string;
  tests: TestId[];
  /** The classes that hold them. */
  suites: string[];
}

export type Feedback =
  | { kind: "refused"; refusals: Refusal[]; output: string }
  | { kind: "receipt"; gaps: string[] }
  | { kind: "review"; verdict: Verdict };

export type ProofStep = "guards" | "red" | "green" | "old-tests";

export interface Sealed {
  tree: string;
  diffSha: string;
  /** Planning files aside. */
  fileCount: number;
  passed: ProofStep[];
  concerns: Concern[];
}
