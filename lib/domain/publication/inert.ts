import type { Task } from "../task/task";

/** It has no width, and no forge reads a reference across it. */
const BREAK = "\u2060";

/** What begins a mention, or a reference by number, name, tracker key or address. */
const OPENERS = /[@#!$%&~](?=[^\s\u2060])|-(?=\d)(?<=[A-Z][A-Z\d_]+-|[gG][hH]-)|:\/(?=\/)|www(?=\.)|\[(?=\w+:)/g;

/** Text in which a forge finds nobody to notify and no issue to close. It reads as before. */
export function inert(text: string): string {
  return text.replace(OPENERS, `$&${BREAK}`);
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
