import type { AgentRole } from "@/lib/domain/activity";
import { type Contract, needsRed } from "@/lib/domain/contract/contract";
import { renderBrief, renderReview } from "@/lib/domain/evidence/documents";
import { describeFilter } from "@/lib/domain/proof/filters";
import { gateRuns } from "@/lib/domain/proof/gate-words";
import { MAY_NOT } from "@/lib/domain/rotation/checkpoint";
import type { Handoff } from "@/lib/domain/rotation/handoff";
import type { Settings } from "@/lib/domain/settings";
import { requestText } from "@/lib/domain/task/issue";
import type { Attachment, Note } from "@/lib/domain/task/notes";
import type { Feedback, Task } from "@/lib/domain/task/task";
import { bullets, fenced, jsonText } from "@/lib/domain/text";
import coder from "@/workers/agents/prompts/coder.md";
import coderRead from "@/workers/agents/prompts/coder-read.md";
import stepsRed from "@/workers/agents/prompts/coder-steps-red.md";
import stepsWaived from "@/workers/agents/prompts/coder-steps-waived.md";
import planner from "@/workers/agents/prompts/planner.md";
import plannerPlan from "@/workers/agents/prompts/planner-plan.md";
import reviewer from "@/workers/agents/prompts/reviewer.md";
import successor from "@/workers/agents/prompts/successor.md";
import supervisor from "@/workers/agents/prompts/supervisor.md";
import { attachmentPath } from "./attachments";

// Each prompt stands alone, also in a resumed session: the agent may have compacted its history, or never got the last one.

const PROFILE_RULES = {
  read: "Nothing will be changed or built: the result is a written report. Give no paths and no tests, and let the criteria say what the report must answer.",
  edit: "Protected files cannot change. If the request needs one to, say so with `ask_questions`: it takes a new task with the risky profile.",
  risky:
    "Protected files may change if `protectedPaths` names each one, and `hosts` may add hosts to reach. Name as few as will do; an admin must approve them.",
};

export function planningPrompt(task: Task, settings: Settings): string {
  const earlier = task.proposal ?? task.predecessor?.proposal;
  const { toolchain, testTasks } = settings;
  const tasks =
    toolchain.kind === "gradle"
      ? `\`task\` is one of ${testTasks.join(", ")}`
      : "This build has no tasks, so leave `task` out";
  return fill(planner, {
    profile: `\`${task.profile}\`. ${PROFILE_RULES[task.profile]}`,
    targets: `${tasks}. \`filter\` is ${describeFilter(toolchain)}.`,
    gate: gateRuns(toolchain).join(", "),
    testPaths: settings.testPaths.join(", "),
    protectedPaths: settings.protectedPaths.join(", ") || "none",
    request: fenced(requestText(task)),
    situation: [
      section(
        "The last proposal, which you should change no more than is asked",
        earlier && fenced(jsonText(earlier), "json"),
      ),
      notesTo("planner", task),
    ].join(""),
  });
}

export function draftingPrompt(task: Task): string {
  const proposal = fenced(jsonText(task.proposal), "json");
  return fill(plannerPlan, { request: fenced(requestText(task)), proposal, situation: notesTo("planner", task) });
}

interface Standing {
  plan: string | null;
  checkpoint: string | null;
  hasWork: boolean;
}

export function codingPrompt(task: Task, contract: Contract, { plan, checkpoint, hasWork }: Standing): string {
  const work = task.red
    ? "RED is recorded, and the folder holds the work so far."
    : "The folder holds earlier work on this. Read it first, and keep what fits the contract.";
  return fill(contract.profile === "read" ? coderRead : coder, {
    steps: (needsRed(contract) ? stepsRed : stepsWaived).trim(),
    attempts: String(contract.rules.maxFixLoops + 1),
    brief: fenced(renderBrief(contract), "markdown"),
    contract: fenced(jsonText(contract), "json"),
    plan: fenced(plan ?? "", "markdown"),
    situation: [
      section("Where things stand", hasWork || task.red ? work : null),
      section("The checkpoint of the session that you took over from", checkpoint && fenced(checkpoint, "markdown")),
      notesTo("coder", task),
      task.feedback ? describeFeedback(task.feedback, contract) : "",
    ].join(""),
  });
}

export function newNotesPrompt(task: Task, notes: Note[]): string {
  if (notes.length === 0) return "";
  const written = notes.map((note) => describeNote(task, note)).join("\n\n");
  return `${written}\n\nTake that into account, as far as the contract allows, and go on.`;
}

export function supervisionPrompt(contract: Contract, changed: string[]): string {
  return fill(supervisor, { files: bullets(changed.slice(0, 200)), brief: fenced(renderBrief(contract), "markdown") });
}

export function handoffPrompt(checkpoint: string, handoff: Handoff): string {
  return fill(successor, {
    handoff: fenced(jsonText(handoff), "json"),
    mayNot: MAY_NOT,
    checkpoint: fenced(checkpoint, "markdown"),
  });
}

export function reviewPrompt(task: Task, parts: string): string {
  return fill(reviewer, { task: task.id, round: String(task.round), parts });
}

function describeFeedback(feedback: Feedback, contract: Contract): string {
  switch (feedback.kind) {
    case "refused": {
      const reasons = feedback.refusals.map(({ code, message, next }) => `${code}: ${message} ${next}`);
      return section("Your last submission was refused", `${bullets(reasons)}\n\n${feedback.output}`);
    }
    case "receipt":
      return section("Your receipt was incomplete", `${bullets(feedback.gaps)}\n\nCall \`submit_work\` again.`);
    case "review":
      return section(
        "The review sent your work back",
        `Mend each open finding and unmet criterion, then call \`submit_work\` again.\n\n${fenced(renderReview(contract, feedback.verdict), "markdown")}`,
      );
  }
}

function notesTo(role: AgentRole, task: Task): string {
  const written = task.notes.filter(({ to }) => to === role || to === "everyone");
  const notes = section(
    "What people have written, the newest last",
    written.map((note) => describeNote(task, note)).join("\n\n"),
  );
  return section("Attached to the request", describeAttachments(task, task.attachments)) + notes;
}

function describeNote(task: Task, { by, questions, text, finding, lines = [], attachments = [] }: Note): string {
  const about = finding ? ` on finding ${finding.id}${finding.stance ? ` (${finding.stance})` : ""}` : "";
  const opening = questions ? `You asked:\n${bullets(questions)}\n\n${by.name} answered:` : `${by.name} wrote${about}:`;
  const onLines = lines.map(
    ({ path, side, line, text }) => `On ${path}, line ${line} ${side} the change:\n${fenced(text)}`,
  );
  return [opening, text && fenced(text), ...onLines, describeAttachments(task, attachments)].filter(Boolean).join("\n");
}

function describeAttachments(task: Task, attachments: Attachment[]): string {
  return attachments
    .map((file) => `Attached, to open with your file tool: ${attachmentPath(task.id, file)} (${file.name})`)
    .join("\n");
}

function section(title: string, body: string | null | undefined): string {
  return body ? `\n## ${title}\n\n${body}\n` : "";
}

/** One pass, so that a placeholder inside a value stays text. */
function fill(template: string, values: Record<string, string>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => values[name] ?? "").trim();
}
