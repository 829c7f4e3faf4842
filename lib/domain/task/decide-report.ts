import type { AgentRole } from "../activity";
import { approvalGaps } from "../approvals/binding";
import { decidePublication } from "../publication/decide-publication";
import { landsOnBranch } from "../publication/publication";
import { finalize, sendBack } from "../review/finalizer";
import { afterCompleteReceipt, checkReceipt } from "../review/outside";
import { settleVerdict } from "../review/verdict";
import { advanceRotation } from "../rotation/rotation";
import type { Of, Report, RunnerCommand } from "./commands";
import { moved, type Outcome, stopped, type TaskEvent } from "./events";
import { phaseOf } from "./phase";
import { STATE_NAMES, type State, statesWithTurn } from "./states";
import type { Task } from "./task";
import { wrongState } from "./turns";

/** A completed task counts while the runner works on its publication. */
const WORKING: State[] = [...statesWithTurn("machine"), "COMPLETED"];

const ALLOWED_IN: Record<Report["type"], readonly State[]> = {
  "open-session": ["PLANNING", "DRAFTING", "CODING", "REVIEWING"],
  "read-issue": ["PLANNING"],
  ask: ["PLANNING"],
  propose: ["PLANNING"],
  draft: ["DRAFTING"],
  wait: WORKING,
  start: ["PENDING"],
  prepare: ["PREPARING"],
  "record-red": ["CODING"],
  "refuse-work": ["CODING", "REVIEWING"],
  check: ["CODING"],
  "advance-rotation": ["CODING"],
  seal: ["CODING"],
  "check-receipt": ["READY_FOR_REVIEW"],
  judge: ["REVIEWING"],
  finalize: ["REVIEWING"],
  reseal: ["INTEGRATING"],
  "begin-landing": ["INTEGRATING"],
  land: ["INTEGRATING"],
  redirect: ["COMPLETED"],
  "begin-push": ["COMPLETED"],
  push: ["COMPLETED"],
  publish: ["COMPLETED"],
  observe: ["COMPLETED"],
  merge: ["COMPLETED"],
  "close-unmerged": ["COMPLETED"],
  stop: WORKING,
  attach: STATE_NAMES,
};

const ROLE_IN: Partial<Record<State, AgentRole[]>> = {
  PLANNING: ["planner"],
  DRAFTING: ["planner"],
  CODING: ["coder", "supervisor"],
  REVIEWING: ["reviewer"],
};

export function decideReport(task: Task, command: RunnerCommand): Outcome {
  if (command.attempt !== task.attempt || !ALLOWED_IN[command.type].includes(task.state)) return wrongState(task);
  if (command.type !== "attach" && phaseOf(task).turn !== "machine") return wrongState(task);
  const events = eventsOf(task, command);
  if (!Array.isArray(events) || command.evidence.length === 0) return events;
  // Evidence is stamped with the round and the sealed diff, so it follows the seal and precedes all else.
  const stored: TaskEvent = { type: "evidence-stored", files: command.evidence };
  return events.toSpliced(events.findIndex(({ type }) => type === "sealed") + 1, 0, stored);
}

function eventsOf(task: Task, command: RunnerCommand): Outcome {
  switch (command.type) {
    case "open-session": {
      const { role, session, sandboxed } = command;
      const judged = role === "reviewer" && task.verdict;
      // Only a rotation gives a task another coder.
      const usurps = role === "coder" && (task.sessions.coder?.id ?? session.id) !== session.id;
      if (!ROLE_IN[task.state]?.includes(role) || judged || usurps) return wrongState(task);
      return [{ type: "session-opened", role, session, sandboxed }];
    }
    case "read-issue":
      return task.issue ? [] : [{ type: "issue-read", issue: command.issue }];
    case "ask":
      return [{ type: "asked", questions: command.questions }, moved("NEEDS_INPUT")];
    case "propose": {
      const { proposal, matches, base } = command;
      return [{ type: "proposed", proposal, matches, base }, moved("PROPOSAL_REVIEW")];
    }
    case "draft": {
      const { contract, diffSha, base } = command;
      return [{ type: "drafted", contract, diffSha, base }, moved("CONTRACT_REVIEW")];
    }
    case "wait":
      return command.why === task.waiting ? [] : [{ type: "waited", why: command.why }];
    case "start":
      return [moved("PREPARING")];
    case "prepare": {
      const { contract, base } = command;
      const drafted: TaskEvent[] = task.contract ? [] : [{ type: "drafted", contract, diffSha: null, base }];
      return [...drafted, prepared(command), moved("CODING")];
    }
    case "record-red":
      return [{ type: "red-recorded", red: command.red }];
    case "refuse-work":
      return refuseWork(task, command);
    case "check": {
      const { check } = command;
      return [{ type: "checked", check }, ...(check.failure ? [stopped("BLOCKED", check.failure)] : [])];
    }
    case "advance-rotation":
      return advanceRotation(task, command);
    case "seal":
      return seal(task, command);
    case "check-receipt":
      return checkReceipt(task, command);
    case "judge": {
      if (task.verdict || !task.contract) return { code: "review.repeated", message: "The verdict is already in." };
      const verdict = settleVerdict(command.verdict, task.contract.acceptanceCriteria.length, task.findings);
      return [{ type: "judged", verdict }];
    }
    case "finalize":
      return finalize(task, command);
    case "reseal":
      return [
        { type: "round-opened", feedback: null, spendsRework: false },
        prepared(command),
        { type: "sealed", sealed: command.sealed, sandboxed: command.sandboxed },
        moved("REVIEWING"),
      ];
    case "begin-landing":
      return approvalGaps(task, command.diffSha) ?? [{ type: "landing-began" }];
    case "land":
      return land(task, command);
    case "stop":
      return [stop(task, command)];
    case "attach":
      return [];
    default:
      return decidePublication(task, command);
  }
}

function land(task: Task, { commit, destination }: Of<"land">): Outcome {
  if (landsOnBranch(task) !== (destination !== undefined)) return wrongState(task);
  return approvalGaps(task, task.sealed?.diffSha) ?? [{ type: "landed", commit, destination }, moved("COMPLETED")];
}

function stop({ state, publication }: Task, { reason, detail }: Of<"stop">): TaskEvent {
  const { code, message } = reason;
  if (publication) return { type: "staged", to: publication.stage, stop: { code, message, detail } };
  const notLanded = state === "INTEGRATING" && !code.startsWith("evidence.");
  return stopped(notLanded ? "INTEGRATION_BLOCKED" : "BLOCKED", reason, detail);
}

function prepared({ base, startTree, knownFailures }: Of<"prepare" | "reseal">): TaskEvent {
  return { type: "prepared", base, startTree, knownFailures };
}

/** The fresh check refuses work that is already under review; then the turn goes back to the coder. */
function refuseWork(task: Task, { refusals, output }: Of<"refuse-work">): Outcome {
  const events: TaskEvent[] = [{ type: "work-refused", refusals, output }];
  if (task.state === "REVIEWING") events.push(moved("CHANGES_REQUESTED"), moved("CODING"));
  const spent = task.refusedSubmissions >= (task.contract?.rules.maxFixLoops ?? 0);
  return spent ? [...events, stopped("TEST_FAILED", refusals[0], output)] : events;
}

function seal(task: Task, { sealed, sandboxed, receiptGaps }: Of<"seal">): Outcome {
  const next =
    receiptGaps.length === 0
      ? afterCompleteReceipt(task)
      : sendBack(task, { kind: "receipt", gaps: receiptGaps }, receiptGaps.join(" "));
  return [{ type: "sealed", sealed, sandboxed }, moved("READY_FOR_REVIEW"), ...next];
}
