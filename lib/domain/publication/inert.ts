import type { Task } from "../task/task";

/** It has no width, and no forge reads a reference across it. */
const BREAK = "\u2060";

/** What begins a mention, or a reference by number, name, tracker key or address. */
const OPENERS = /[@#!$%&~](?=[^\s\u2060])|-(?=\d)(?<=[A-Z][A-Z\d_]+-|[gG][hH]-)|:\/(?=\/)|www(?=\.)|\[(?=\w+:)/g;

/** What begins a word in a commit message that switches CI off. */
const SKIPS_CI = /\[(?=skip|no[ _-]ci|\w+[ _-]skip)|skip(?=-checks)|NO(?=_CI)/gi;

/** Text in which a forge finds nobody to notify, no issue to close and no check to skip. It reads as before. */
export function inert(text: string): string {
  return text.replace(OPENERS, `$&${BREAK}`).replace(SKIPS_CI, `$&${BREAK}`);
}

/** The task, for the message of a commit that a forge will read. */
export function withInertWords(task: Task): Task {
  const contract = task.contract && {
    ...task.contract,
    desiredBehavior: inert(task.contract.desiredBehavior),
    acceptanceCriteria: task.contract.acceptanceCriteria.map(inert),
  };
  return { ...task, title: inert(task.title), contract };
}
