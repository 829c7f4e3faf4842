import type { Reason } from "../reasons";
import type { Of } from "../task/commands";
import { moved, type Outcome, staged, type TaskEvent } from "../task/events";
import { phaseOf } from "../task/phase";
import type { Task } from "../task/task";
import { named, wrongState } from "../task/turns";
import { bindingOf, sameBinding } from "./binding";
import type { Decision, Gate } from "./decision";
import { barredFromApproving, barredFromGate, needsRedWaiver, openGate, waiversNeeded } from "./gates";

import { missingPasskey } from "./passkey";

export function decideGate(task: Task, command: Of<"decide">, at: string): Outcome {
  const { by, input } = command;
  const approves = input.decision === "approve";
  const refused =
    barredFromGate(task, by, input.gate) ??
    closedGate(task, input.gate) ??
    staleCard(task, command) ??
    (approves
      ? (barredFromApproving(task, by, input.gate) ?? unwaived(task, command) ?? missingPasskey(task, input))
      : unchangeable(input.gate));
  if (refused) return refused;

  const decision: Decision = {
    ...input,
    by: named(by),
    taskId: task.id,
    repository: task.repository.name,
    targetBranch: task.base?.branch ?? null,
    baseCommit: task.base?.commit ?? null,
    round: task.round,
    at,
  };
  return [{ type: "decided", decision }, ...(approves ? approve(task, input.gate) : requestChanges(command))];
}

export function closedGate(task: Task, gate: Gate): Reason | null {
  if (gate === "abort" && task.landing) {
    const now = task.publication ? "being pushed" : "landing";
    return { code: "conflict.state", message: `The commit is ${now} at this moment, so it is too late to abort.` };
  }
  if (gate === "abort" ? phaseOf(task).turn !== "final" : openGate(task) === gate) return null;
  const last = task.decisions.findLast((made) => made.gate === gate || made.gate === "abort");
  if (!last) return wrongState(task);
  const did =
    last.gate === "abort" ? "aborted this" : last.decision === "approve" ? "approved this" : "requested changes";
  return { code: "conflict.decided", message: `${last.by.name} already ${did}. Now: ${phaseOf(task).words}.` };
}

function staleCard(task: Task, { input }: Of<"decide">): Reason | null {
  const current = bindingOf(task, input.gate);
  if (sameBinding(input, current)) return null;
  const what = input.diffSha === current.diffSha ? "What this card shows" : "The diff";
  return { code: "conflict.stale", message: `${what} has changed since the card was opened; read it again.` };
}

function unwaived(task: Task, { input }: Of<"decide">): Reason | null {
  if (needsRedWaiver(task, input.gate) && !input.waiveRed) {
    return { code: "input.waiver", message: "No test will be proved to fail first; confirm that with waiveRed." };
  }
  const open = input.gate === "acceptance" && waiversNeeded(task).find(({ id }) => !input.waivers?.[id]);
  return open
    ? { code: "input.waiver", message: `Accepting takes a written waiver for ${open.id}. ${open.message}` }
    : null;
}

function unchangeable(gate: Gate): Reason | null {
  if (gate === "publish") return { code: "input.invalid", message: "Publishing can only be approved; or else abort." };
  return gate === "abort" ? { code: "input.invalid", message: "An abort can only be approved." } : null;
}

function approve(task: Task, gate: Gate): TaskEvent[] {
  const reads = task.profile === "read";
  switch (gate) {
    case "proposal":
      return [moved(reads ? "PENDING" : "DRAFTING")];
    case "contract":
      return [moved("PENDING")];
    case "acceptance": {
      const enough = task.acceptances.length + 1 >= (task.contract?.rules.acceptance.approvals ?? 1);
      return enough ? [moved(reads ? "COMPLETED" : "INTEGRATING")] : [];
    }
    case "abort":
      return [task.publication ? staged("abandoned") : moved("ABORTED")];
    case "publish":
      return [staged("publishing")];
  }
}

function requestChanges({ by, input, attachments, successorId }: Of<"decide">): TaskEvent[] {
  const to = input.gate === "acceptance" ? "coder" : "planner";
  const noted: TaskEvent = {
    type: "noted",
    note: {
      to,
      by: named(by),
      text: input.comment ?? (input.lineComments?.length ? "" : "Changes were requested, with no comment."),
      lines: input.lineComments,
      attachments,
    },
  };
  if (input.gate === "proposal") return [noted, moved("PLANNING")];
  if (input.gate === "contract") return [noted, { type: "superseded", successorId }, moved("SUPERSEDED")];
  return [noted, { type: "round-opened", feedback: null, spendsRework: false }, moved("CODING")];
}
