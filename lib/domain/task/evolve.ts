import { JOURNALS } from "../evidence/evidence";
import { evolvePublication, unpublished } from "../publication/evolve-publication";
import { ROTATION_STEPS } from "../rotation/rotation";
import { toppedUp } from "../supervision/budget";
import { oneLine } from "../text";
import type { Recorded } from "./events";
import type { State } from "./states";
import type { Request, Task } from "./task";
import { addUsage } from "./usage";

const KEPT_CHECKS = 50;

export function newTask(request: Request, at: string): Task {
  return {
    ...request,
    title: request.predecessor?.proposal?.title ?? oneLine(request.request, 80),
    state: "PLANNING",
    createdAt: at,
    stateSince: at,
    attempt: 1,
    round: 1,
    stop: null,
    waiting: null,
    issue: null,
    questions: [],
    notes: request.predecessor?.notes ?? [],
    proposal: null,
    previousProposal: null,
    matches: [],
    contract: null,
    planningDiffSha: null,
    base: null,
    startTree: null,
    knownFailures: [],
    sessions: {},
    red: null,
    feedback: null,
    refusedSubmissions: 0,
    reworks: 0,
    sealed: null,
    acceptorId: null,
    verdict: null,
    findings: [],
    decisions: [],
    acceptances: [],
    landing: false,
    commit: null,
    publication: null,
    successorId: null,
    unsandboxed: false,
    usage: {},
    resumed: false,
    budgets: 1,
    exemptOn: null,
    checks: [],
    rotation: null,
    evidence: [],
  };
}

export function evolve(task: Task, event: Recorded): Task {
  return { ...task, ...changesOf(task, event) };
}

function changesOf(task: Task, event: Recorded): Partial<Task> {
  switch (event.type) {
    case "requested":
      return newTask(event.request, event.at);
    case "moved":
      return enter(task, event.to, event.at);
    case "stopped":
      return { ...enter(task, event.to, event.at), stop: { ...event.reason, detail: event.detail, from: task.state } };
    case "session-opened":
      return {
        sessions: { ...task.sessions, [event.role]: event.session },
        unsandboxed: task.unsandboxed || !event.sandboxed,
      };
    case "issue-read":
      return { issue: event.issue, title: task.predecessor?.proposal?.title ?? oneLine(event.issue.title, 80) };
    case "asked":
      return { questions: event.questions };
    case "noted":
      return {
        notes: [...task.notes, { ...event.note, round: task.round, at: event.at }],
        questions: event.note.questions ? [] : task.questions,
      };
    case "assigned":
      return { assignee: event.to };
    case "scheduled":
      return event.schedule;
    case "waited":
      return { waiting: event.why };
    case "used":
      return { usage: { ...task.usage, [event.sessionId]: addUsage(task.usage[event.sessionId], event.usage) } };
    case "proposed":
      return {
        previousProposal: task.proposal,
        proposal: event.proposal,
        title: event.proposal.title,
        matches: event.matches,
        base: event.base,
      };
    case "drafted":
      return { contract: event.contract, planningDiffSha: event.diffSha, base: event.base };
    case "decided": {
      const { decision } = event;
      const accepts = decision.gate === "acceptance" && decision.decision === "approve";
      return {
        decisions: [...task.decisions, decision],
        acceptances: accepts ? [...task.acceptances, decision] : task.acceptances,
      };
    }
    case "acted":
      return { ...goOn(task), resumed: true };
    case "checked":
      return { checks: [...task.checks, event.check].slice(-KEPT_CHECKS) };
    case "rotation-began":
      return { ...toppedUp(task), rotation: event.rotation };
    case "rotation-resumed":
      return toppedUp(task);
    case "rotation-advanced": {
      const rotation = task.rotation && { ...task.rotation, ...event.progress };
      const complete = rotation?.step === ROTATION_STEPS.length;
      return { rotation, sessions: complete ? { ...task.sessions, coder: rotation.successor } : task.sessions };
    }
    case "prepared":
      return { base: event.base, startTree: event.startTree, knownFailures: event.knownFailures };
    case "red-recorded":
      return { red: event.red };
    case "work-refused":
      return {
        refusedSubmissions: task.refusedSubmissions + 1,
        feedback: { kind: "refused", refusals: event.refusals, output: event.output },
      };
    case "sealed":
      return {
        sealed: event.sealed,
        acceptorId: null,
        feedback: null,
        unsandboxed: task.unsandboxed || !event.sandboxed,
      };
    case "receipt-checked":
      return { acceptorId: event.acceptorId ?? null };
    case "judged":
      return { verdict: event.verdict, findings: event.verdict.findings };
    case "round-opened":
      return {
        round: task.round + 1,
        reworks: task.reworks + Number(event.spendsRework),
        refusedSubmissions: 0,
        feedback: event.feedback,
        acceptances: [],
      };
    case "landing-began":
      return { landing: true };
    case "landed":
      return { commit: event.commit, publication: event.destination ? unpublished(event.destination) : null };
    case "staged":
      return {
        ...enter(task, task.state, event.at),
        stop: event.stop ? { ...event.stop, from: task.state } : null,
        publication: evolvePublication(task.publication, event),
      };
    case "redirected":
    case "pushed":
    case "observed":
    case "merged":
    case "followed-up":
      return { publication: evolvePublication(task.publication, event) };
    case "superseded":
      return { successorId: event.successorId };
    case "evidence-stored": {
      const stamp = { round: task.round, diffSha: task.sealed?.diffSha ?? null, at: event.at };
      const outgrown = event.files.map(({ name }) => name).filter((name) => JOURNALS.includes(name));
      const kept = task.evidence.filter(({ name, round }) => round < task.round || !outgrown.includes(name));
      return { evidence: [...kept, ...event.files.map((file) => ({ ...file, ...stamp }))] };
    }
  }
}

/** Entering `REVIEWING` voids the verdict and the acceptances that came before. */
function enter(task: Task, state: State, at: string): Partial<Task> {
  const voided = state === "REVIEWING" ? { verdict: null, acceptances: [] } : {};
  return { state, stateSince: at, attempt: task.attempt + 1, stop: null, waiting: null, landing: false, ...voided };
}

function goOn(task: Task): Partial<Task> {
  // Each of the planner's prompts stands alone, so a new session loses nothing. The coder's takes a rotation.
  if (task.stop?.code === "agent.context_full") return { sessions: { ...task.sessions, planner: undefined } };
  // A rotation that stopped before it had a successor is given up, and the coder goes on.
  return { ...toppedUp(task), rotation: task.rotation?.successor ? task.rotation : null };
}
