import type { z } from "zod";
import type { Task } from "../task/task";
import { oneLine, textSchema } from "../text";

const PLACEHOLDERS = ["title", "id", "behavior", "criteria"] as const;
export const DEFAULT_TEMPLATE = "{title}\n\n{criteria}";

const PLACEHOLDER = /\{([^{}\n]*)\}/g;
const OUR_TRAILERS = /(Approved-by|Diff-SHA|\bTask)[\s:]*:/gi;
/** Git looks for no trailers below a patch's divider or a line of scissors. */
const DIVIDER = /^(\S )?-{3,}/gm;

export const templateSchema: z.ZodString = textSchema(2000).superRefine((template, context) => {
  const known = PLACEHOLDERS.map((name) => `{${name}}`);
  const fail = (message: string): void => context.addIssue({ code: "custom", message });
  const unknown = template.match(/\$?\{+[^{}\n]*\}+/g)?.find((found) => !known.includes(found));
  if (unknown) fail(`${unknown} is not a placeholder; use ${known.join(", ")}`);
  if (!/\{(title|id)\}/.test(template)) fail("expected {title} or {id} in it, or every commit would read the same");
  if (template.search(OUR_TRAILERS) >= 0) fail("leave out Task:, Diff-SHA: and Approved-by:, which are always added");
  if (template.split("\n")[0]?.includes("{criteria}")) fail("{criteria} is a list, so it cannot be in the first line");
});

/** Agents' words are flattened, and kept out of the last paragraph's names, so that none can pass for a trailer. */
export function landingMessage(task: Task, diffSha: string): string {
  const template = task.contract?.rules.commitMessage ?? DEFAULT_TEMPLATE;
  const values: Record<string, string> = {
    title: oneLine(task.title),
    id: task.id,
    behavior: oneLine(task.contract?.desiredBehavior ?? "", 1000),
    criteria: (task.contract?.acceptanceCriteria ?? []).map((criterion) => `* ${oneLine(criterion, 500)}`).join("\n"),
  } satisfies Record<(typeof PLACEHOLDERS)[number], string>;
  const body = plain(template.replace(PLACEHOLDER, (whole, name: string) => values[name] ?? whole));
  const trailers = [
    `Task: ${task.id}`,
    `Diff-SHA: ${diffSha}`,
    ...task.acceptances.map(({ by }) => `Approved-by: ${oneLine(by.name)} <${by.email}>`),
  ];
  return `${body}${endsInTrailers(template) ? "\n" : "\n\n"}${trailers.join("\n")}\n`;
}

/** For the task's own branch. It has no trailers, because nobody has accepted it. */
export function draftMessage(task: Task, state: "Not accepted" | "Aborted"): string {
  return `${state}: ${plain(oneLine(task.title))}\n\nThe work of ${task.id}.\n`;
}

/** Also breaks up our trailers' names, for whoever searches a log with grep. */
function plain(text: string): string {
  return text.replace(OUR_TRAILERS, "$1").replace(DIVIDER, "$1--");
}

/** Git reads trailers from the last paragraph alone, so a team's own must share it with ours. */
function endsInTrailers(template: string): boolean {
  const last = template
    .split(/\n\s*\n/)
    .slice(1)
    .at(-1);
  return last?.split("\n").every((line) => /^[\w-]+: /.test(line) && !line.includes("{criteria}")) ?? false;
}
