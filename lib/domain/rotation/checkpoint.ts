import { z } from "zod";
import { type Contract, needsRed } from "../contract/contract";
import type { ChangedFile } from "../evidence/reports";
import { isBlocking } from "../review/verdict";
import type { Task } from "../task/task";
import { bullets, oneLine, sections } from "../text";

const entries = (meaning: string) => z.array(z.string().max(1000)).max(30).default([]).describe(meaning);

/** The part of a checkpoint that only the predecessor knows. */
export const accountSchema = z.object({
  done: entries("What is finished."),
  open: entries("What is begun or still to do."),
  blockers: entries("What is in the way."),
  debt: entries("Shortcuts and scratch files that must not stay."),
  decisions: entries("Choices that the successor should keep to, without the reasoning."),
  next: entries("The next steps, in order."),
  unverified: entries("What you believe but have not checked."),
});
export type Account = z.infer<typeof accountSchema>;

export const MAY_NOT =
  "approve, review, land or push anything, change the contract or a protected file, or reset the workspace";

interface Inventory {
  tree: string;
  files: ChangedFile[];
  /** Null when there was no session left to ask. */
  account: Account | null;
}

/** `checkpoint.md`. What the runner measured stands as fact; what it can only guess is filed under Unverified. */
export function renderCheckpoint(task: Task, contract: Contract, { tree, files, account }: Inventory): string {
  const told = (section: keyof Account): string[] => (account?.[section] ?? []).map(impersonal);
  const owesRed = needsRed(contract) && !task.red;
  const guesses = [
    "The predecessor could not be asked, so the runner wrote this.",
    ...(files.length > 0 ? ["The changed files may be half-written."] : []),
  ];
  return sections("# Checkpoint", {
    Task: `${task.id}, round ${task.round}: ${impersonal(task.title)}`,
    Goal: impersonal(contract.desiredBehavior),
    Done: bullets([...(task.red ? [`RED is recorded for ${task.red.tests.join(", ")}.`] : []), ...told("done")]),
    Open: bullets([...(owesRed ? ["RED is not recorded."] : []), "The work has to be submitted.", ...told("open")]),
    Blockers: bullets(told("blockers")),
    Debt: bullets(told("debt")),
    Decisions: bullets(told("decisions")),
    Obligations: bullets([
      `Keep to the contract. You may not ${MAY_NOT}.`,
      ...task.findings.filter(isBlocking).map(({ id, title }) => `Mend finding ${id}: ${impersonal(title)}`),
    ]),
    Workspace: `Tree \`${tree}\`.\n\n${bullets(files.slice(0, 200).map(({ status, path }) => `${status}: ${path}`))}`,
    Next: bullets(account?.next.length ? told("next") : ["Read the changed files, then go on from what is open."]),
    Unverified: bullets(account ? told("unverified") : guesses),
  });
}

/** The successor may be another provider's model, and no address can be told from a private one. */
function impersonal(text: string): string {
  return oneLine(text, 10_000)
    .split(" ")
    .map((word) => (word.includes("://") ? "[link]" : /\w@[\w-]+\.\w/.test(word) ? "[address]" : word))
    .join(" ");
}
