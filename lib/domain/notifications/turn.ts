import { barredFromApproving, barredFromGate, openGate } from "../approvals/gates";
import { hasRole, type Person } from "../people";
import { phaseOf } from "../task/phase";
import type { Task } from "../task/task";

/**
 * A task is its assignee's turn when they can move it on, and otherwise the turn of everyone who can.
 * `team` holds the people who are not disabled, with the roles that they have now.
 */
export function whyTurnOf(task: Task, person: Person, team: readonly Person[]): string | null {
  if (!canMoveOn(task, person)) return null;
  if (person.id === task.assignee?.id) return whyTheirs(task, person);
  const assignee = team.find(({ id }) => id === task.assignee?.id);
  if (assignee && canMoveOn(task, assignee)) return null;
  return acceptancesLacking(task) ?? whyTheirs(task, person) ?? whyNotTheAssignees(task, assignee);
}

/** Why a task is this person's, whoever has the turn. */
export function whyTheirs({ requester, assignee }: Task, { id }: Person): string | null {
  if (id === requester.id) return "You asked for it";
  return id === assignee?.id ? "Assigned to you" : null;
}

function canMoveOn(task: Task, person: Person): boolean {
  if (task.state === "NEEDS_INPUT") return hasRole(person, "member");
  if (phaseOf(task).turn === "stopped") return hasRole(person, "approver");
  const gate = openGate(task);
  const caller = { ...person, via: "session" } as const;
  return gate !== undefined && !barredFromGate(task, caller, gate) && !barredFromApproving(task, caller, gate);
}

function acceptancesLacking({ state, acceptances, contract }: Task): string | null {
  if (state !== "AWAITING_HUMAN" || acceptances.length === 0) return null;
  const lacking = (contract?.rules.acceptance.approvals ?? 1) - acceptances.length;
  return lacking > 1 ? `It needs ${lacking} more acceptances` : "It needs one more acceptance";
}

function whyNotTheAssignees(task: Task, assignee: Person | undefined): string {
  if (!task.assignee) return "Nobody is assigned";
  if (!assignee) return "The assignee's account is disabled";
  if (task.state === "NEEDS_INPUT") return "The assignee cannot answer";
  return openGate(task) ? "The assignee cannot approve this" : "The assignee cannot act on a stop";
}
