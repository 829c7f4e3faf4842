import { Fault, type Reason } from "@/lib/domain/reasons";
import { findSecrets } from "@/lib/domain/secrets/find";
import { stringsIn } from "@/lib/domain/secrets/redact";
import type { Base } from "@/lib/domain/task/task";
import type { Tool } from "@/workers/agents/tools";
import { filesCheckedOut } from "@/workers/git/fill/fill";
import { checkoutTree } from "@/workers/git/folders";
import { foldersOf } from "@/workers/runner/folders";
import type { Project } from "@/workers/steps/project";
import { accessTo } from "./access";
import { converse } from "./converse";
import { guidanceAt } from "./guidance";
import { seatFor } from "./seat";

const REMINDERS = 2;

interface Assignment {
  prompt: string;
  tools(files: string[]): Tool[];
  /** The tools that finish it, for the reminder. */
  finishWith: string;
}

/** Has the planner read the base, which it cannot write to, until one of its tools moves the task on. */
export async function askPlanner(
  project: Project,
  base: Base,
  { prompt, tools, finishWith }: Assignment,
): Promise<void> {
  const { mirror, step } = project;
  const { folder, state } = foldersOf(step.task.id).workspace;
  const [files, guidance] = await Promise.all([
    filesCheckedOut(mirror, base.tree),
    guidanceAt(mirror, base.tree),
    checkoutTree(mirror, base.tree, folder, state),
  ]);
  const reminder = `Nobody reads your messages: only a tool call counts. Call ${finishWith} now.`;
  await converse(project, {
    seat: seatFor(project, "planner"),
    folder,
    access: await accessTo(folder, files),
    tools: tools(files),
    prompt: () => prompt + guidance,
    followUp: (turns) => (turns <= REMINDERS ? reminder : null),
  });
  if (step.isOver) return;
  throw new Fault(
    "agent.no_result",
    `The planner ended ${REMINDERS + 1} turns without an accepted call of ${finishWith}; read its activity, then retry.`,
  );
}

/** Planning files are committed, so a secret in one is sent back rather than masked. */
export async function secretFaults({ step }: Project, content: unknown): Promise<Reason[]> {
  const found = await findSecrets(stringsIn(content), step.secrets);
  return found.length > 0 ? [{ code: "secret.planning", message: "This holds a credential; take it out." }] : [];
}
