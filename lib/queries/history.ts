import type { Decision, Gate } from "@/lib/domain/approvals/decision";
import { needsRedWaiver } from "@/lib/domain/approvals/gates";
import { ROTATION_STEPS } from "@/lib/domain/rotation/rotation";
import { scheduleInWords } from "@/lib/domain/schedule/schedule";
import type { Recorded } from "@/lib/domain/task/events";
import { evolve, newTask } from "@/lib/domain/task/evolve";
import type { Note } from "@/lib/domain/task/notes";
import { STATES } from "@/lib/domain/task/states";
import type { Action } from "@/lib/domain/task/stops";
import type { Task } from "@/lib/domain/task/task";
import { count } from "@/lib/domain/text";
import { database } from "@/lib/store/database";
import { publicationDeed } from "./publication";

export interface Deed {
  /** A person's name, or a role. */
  who: string;
  byPerson?: boolean;
  did: string;
  quote?: string;
  diffSha?: string | null;
  subjectSha?: string;
  commit?: string;
}

export interface HistoryEntry extends Deed {
  version: number;
  type: Recorded["type"];
  at: string;
  /** The event's link in the task's hash chain. */
  hash: string;
}

/** Who did what, oldest first. Moves and stored evidence are left out: the deeds imply them. */
export async function historyOf(taskId: string): Promise<HistoryEntry[]> {
  const rows = await (await database()).event.findMany({
    where: { taskId, type: { notIn: ["moved", "evidence-stored"] } },
    orderBy: { version: "asc" },
  });
  let task: Task | undefined;
  return rows.flatMap(({ version, data, hash }) => {
    const event: Recorded = JSON.parse(data);
    task = event.type === "requested" ? newTask(event.request, event.at) : task && evolve(task, event);
    const deed = task && deedOf(event, task);
    return deed ? [{ version, type: event.type, at: event.at, hash, ...deed }] : [];
  });
}

/** A person's deed that moves the task on, as a comment does not. */
export function isDecisive({ type, did }: HistoryEntry): boolean {
  return type === "decided" || type === "acted" || did === "answered";
}

/** What writing a note amounts to, after the writer's name. */
export function noteDeed({ to, questions, finding }: Pick<Note, "to" | "questions" | "finding">): string {
  if (questions) return "answered";
  if (to !== "everyone") return `wrote to the ${to}`;
  if (!finding) return "commented";
  return `${finding.stance ? STANCES[finding.stance] : "commented on"} finding ${finding.id}`;
}

const STANCES = { agree: "agreed with", dispute: "disputed" };

const APPROVED: Partial<Record<Gate, string>> = {
  acceptance: "accepted the result",
  abort: "aborted the task",
  publish: "approved publishing",
};

const ACTED: Record<Action, string> = {
  retry: "retried",
  grant: "granted one more attempt",
  revise: "asked for a revised contract",
  redo: "asked to redo it on the new base",
  resume_review: "resumed the review",
};

function deedOf(event: Recorded, task: Task): Deed | null {
  const runner = "The runner";
  switch (event.type) {
    case "requested":
      return { who: event.request.requester.name, byPerson: true, did: "made the request" };
    case "noted": {
      const { by, text } = event.note;
      return { who: by.name, byPerson: true, did: noteDeed(event.note), quote: text };
    }
    case "decided":
      return decided(event.decision, needsRedWaiver(task, event.decision.gate));
    case "acted":
      return { who: event.by.name, byPerson: true, did: ACTED[event.action] };
    case "session-opened": {
      const { agent, model, scripted } = event.session;
      const notes = [scripted ? "scripted agent" : model, !event.sandboxed && "sandbox off"].filter(Boolean).join(", ");
      return { who: runner, did: `started ${agent}${notes && ` (${notes})`} as the ${event.role}` };
    }
    case "issue-read":
      return { who: runner, did: `read the issue at ${event.issue.url}`, quote: event.issue.title };
    case "asked":
      return { who: "The planner", did: "asked", quote: event.questions.join("\n") };
    case "proposed":
      return { who: "The planner", did: "proposed", quote: event.proposal.title };
    case "drafted":
      return { who: runner, did: "sealed the contract", diffSha: event.diffSha };
    case "prepared":
      return { who: runner, did: `took the tip of ${event.base.branch} as the base`, commit: event.base.commit };
    case "red-recorded":
      return { who: runner, did: `saw ${count(event.red.tests.length, "test")} fail as predicted` };
    case "work-refused":
      return { who: runner, did: "refused the work", quote: event.refusals.map(({ message }) => message).join("\n") };
    case "sealed":
      return { who: runner, did: "proved and sealed the work", diffSha: event.sealed.diffSha };
    case "judged":
      return { who: "The reviewer", did: `gave the verdict ${event.verdict.verdict}`, quote: event.verdict.summary };
    case "round-opened":
      return { who: runner, did: event.spendsRework ? "opened a round of rework" : "opened a new round" };
    case "stopped":
      return { who: runner, did: `stopped the task (${STATES[event.to].words})`, quote: event.reason.message };
    case "landed":
      return { who: runner, did: "landed the change", commit: event.commit };
    case "superseded":
      return { who: runner, did: `handed over to ${event.successorId}` };
    case "assigned":
      return { who: event.by.name, byPerson: true, did: `assigned it to ${event.to?.name ?? "nobody"}` };
    case "scheduled":
      return {
        who: event.by.name,
        byPerson: true,
        did: "changed when it runs",
        quote: scheduleInWords(event.schedule),
      };
    case "receipt-checked": {
      const did = event.approved ? "passed the receipt" : "sent the work back";
      return { who: `An outside system, as ${event.checker},`, did, quote: event.reason, diffSha: event.diffSha };
    }
    case "rotation-began":
      return { who: event.rotation.by.name, byPerson: true, did: "began a rotation of the coder" };
    case "rotation-resumed":
      return { who: event.by.name, byPerson: true, did: "recovered the rotation" };
    case "rotation-advanced":
      return event.progress.step === ROTATION_STEPS.length
        ? { who: runner, did: "made the successor the coder" }
        : null;
    case "waited":
    case "checked":
    case "used":
    case "moved":
    case "evidence-stored":
    case "landing-began":
      return null;
    default:
      return publicationDeed(event, task);
  }
}

function decided(
  { by, gate, decision, diffSha, subjectSha, comment, waivers = {} }: Decision,
  waivesRed: boolean,
): Deed {
  const subject = gate === "acceptance" ? "result" : gate;
  const approval = APPROVED[gate] ?? `approved the ${subject}`;
  const waived = Object.entries(waivers).map(([id, reason]) => `Waived ${id}: ${reason}`);
  // The comment of a request for changes is the note that follows it.
  const said = decision === "approve" ? [comment, waivesRed && "Waived RED.", ...waived] : [];
  return {
    who: by.name,
    byPerson: true,
    did: decision === "approve" ? approval : `requested changes to the ${subject}`,
    quote: said.filter(Boolean).join("\n") || undefined,
    diffSha,
    subjectSha,
  };
}
