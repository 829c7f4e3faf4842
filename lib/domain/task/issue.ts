import type { Task } from "./task";

/** An issue on the repository's forge that a request names. Its words are as untrusted as the request's. */
export interface Issue {
  url: string;
  title: string;
  text: string;
}

/** All that was asked for. */
export function requestText({ request, issue }: Pick<Task, "request" | "issue">): string {
  return issue ? `${request}\n\nThe issue at ${issue.url} says:\n\n${issue.title}\n\n${issue.text}` : request;
}
