import { decideGate } from "../approvals/decide-gate";
import { hasRole } from "../people";
import { damageReason } from "../review/finalizer";
import type { Command, Of, PersonCommand } from "./commands";
import { decideReport } from "./decide-report";
import { moved, type Outcome, stopped } from "./events";
import { turnOf } from "./states";
import { act } from "./stops";
import type { Task } from "./task";
import { named, wrongState } from "./turns";

/** Every change to a task goes through here. It does no I/O. */
export function decide(task: Task, command: Command, at: string): Outcome {
  return "by" in command ? decidePerson(task, command, at) : decideReport(task, command);
}

function decidePerson(task: Task, command: PersonCommand, at: string): Outcome {
  switch (command.type) {
    case "answer":
      return answer(task, command);
    case "decide":
      return decideGate(task, command, at);
    case "act":
      return act(task, command);
    case "report-damage":
      return turnOf(task.state) === "person" ? [stopped("BLOCKED", damageReason(command.damaged))] : wrongState(task);
  }
}

function answer(task: Task, { by, text }: Of<"answer">): Outcome {
  if (!hasRole(by, "member")) return { code: "forbidden.role", message: "Only a member can answer questions." };
  if (task.state !== "NEEDS_INPUT") return wrongState(task);
  return [
    { type: "noted", note: { to: "planner", by: named(by), text, questions: task.questions } },
    moved("PLANNING"),
  ];
}
