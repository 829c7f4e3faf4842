import type { Concern } from "../evidence/reports";
import { type Caller, hasRole } from "../people";
import type { Reason } from "../reasons";
import type { State } from "../task/states";
import type { Task } from "../task/task";
import { BROWSER_ONLY } from "../task/turns";
import type { Gate } from "./decision";

const GATE_IN: Partial<Record<State, Gate>> = {
  PROPOSAL_REVIEW: "proposal",
  CONTRACT_REVIEW: "contract",
  AWAITING_HUMAN: "acceptance",
};

/** The gate that the task is waiting at. */
export function openGate(task: Task): Gate | undefined {
  return task.publication?.stage === "unpublished" ? "publish" : GATE_IN[task.state];
}

/** Why this caller may not take a card for the gate. */
export function barredFromGate(task: Task, caller: Caller, gate: Gate): Reason | null {
  if (caller.via === "token") return BROWSER_ONLY;
  const abortsOwn = gate === "abort" && caller.id === task.requester.id && hasRole(caller, "member");
  if (abortsOwn || hasRole(caller, "approver")) return null;
  return { code: "forbidden.role", message: "Only an approver can decide this." };
}

/** Why an approver, who may still request changes, may not approve. */
export function barredFromApproving(task: Task, caller: Caller, gate: Gate): Reason | null {
  if (gate === "contract" && task.profile === "risky" && !hasRole(caller, "admin")) {
    return { code: "forbidden.role", message: "Only an admin can approve a risky contract." };
  }
  if (gate !== "acceptance") return null;
  if (caller.id === task.requester.id && !task.contract?.rules.acceptance.requesterMayAccept) {
    return {
      code: "forbidden.requester",
      message: "In this repository, someone other than the requester must accept.",
    };
  }
  if (task.acceptances.some(({ by }) => by.id === caller.id)) {
    return { code: "conflict.decided", message: "You have accepted this already; it waits for another approver." };
  }
  return null;
}

/** What a person must waive, in writing, to accept. */
export function waiversNeeded({ contract, verdict, sealed }: Task): Concern[] {
  const criteria = (verdict?.criteria ?? [])
    .filter(({ result }) => result !== "met")
    .map(({ index, result }) => ({
      id: `criterion:${index}`,
      message: `Criterion ${index} is ${result}: ${contract?.acceptanceCriteria[index - 1]}`,
    }));
  return [...criteria, ...(sealed?.concerns ?? [])];
}

export function needsRedWaiver(task: Task, gate: Gate): boolean {
  const planning = gate === "proposal" || gate === "contract";
  return planning && task.profile !== "read" && task.proposal?.testPolicy === "not-required";
}
