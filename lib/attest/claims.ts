import { oneLine } from "@/lib/domain/text";

/** What a commit's message says of its approval. */
export interface Claims {
  taskIds: string[];
  diffShas: string[];
  approvers: string[];
}

/** Not only in the last paragraph, as git would have it: a forge's squash indents, quotes, bullets and wraps them. */
export function claimsIn(message: string): Claims {
  const values = (key: string, value: string): string[] => {
    const lines = message.matchAll(new RegExp(String.raw`^[ \t>*+-]*${key}[ \t]*:${value}`, "gim"));
    return [...new Set([...lines].map(([, found = ""]) => approverText(found)))];
  };
  return {
    // Another tracker's `Task:` lines are none of our business.
    taskIds: values("Task", String.raw`[ \t]*(TASK-[A-Z0-9-]+)`).filter((id) => id.startsWith("TASK-")),
    diffShas: values("Diff-SHA", String.raw`[\s>]*(\S*)`),
    approvers: values("Approved-by", String.raw`([^<\n]*\n[ \t>]*<.*|.*)`),
  };
}

export function approverOf({ name, email }: { name: string; email: string }): string {
  return approverText(`${name} <${email}>`);
}

function approverText(text: string): string {
  return oneLine(text.replace(/\n[ \t>]*/, " "), 1000).normalize();
}
