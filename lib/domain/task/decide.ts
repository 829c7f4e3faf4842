import { decideGate } from "../approvals/decide-gate";
import { followUp } from "../publication/follow-up";
import { damageReason } from "../review/finalizer";
import { rotate } from "../rotation/rotation";
import { reschedule } from "../schedule/schedule";
import type { Command, PersonCommand } from "./commands";
import { decideReport } from "./decide-report";
import { type Outcome, stopped } from "./events";
import { answer, assign, comment } from "./notes";
import { turnOf } from "./states";
import { act } from "./stops";
import type { Task } from "./task";
import { wrongState } from "./turns";

/** Every change to a task goes through here. It does no I/O. */
export function decide(task: Task, command: Command, at: string): Outcome {
  if (command.type === "account") return [{ type: "used", sessionId: command.sessionId, usage: command.usage }];
  return "by" in command ? decidePerson(task, command, at) : decideReport(task, command);
}

function decidePerson(task: Task, command: PersonCommand, at: string): Outcome {
  switch (command.type) {
    case "answer":
      return answer(task, command);
    case "comment":
      return comment(task, command);
    case "assign":
      return assign(task, command);
    case "schedule":
      return reschedule(task, command);
    case "decide":
      return decideGate(task, command, at);
    case "rotate":
      return rotate(task, command);
    case "act":
      return act(task, command);
    case "follow-up":
      return followUp(task, command);
    case "report-damage":
      // The commit is made and its record signed, so there is nothing left to block. The card is refused all the same.
      if (task.publication) return [];
      return turnOf(task.state) === "person" ? [stopped("BLOCKED", damageReason(command.damaged))] : wrongState(task);
  }
}
