import type { Task } from "../task/task";

/** Where a commit goes when it is published. The publish card is bound to all of it. */
export interface Destination {
  remote: string;
  /** Where the remote pushes to, without credentials. */
  url: string;
  branch: string;
  /** The branch that the change must reach for its dependents to start. */
  target: string;
}

/** Whose turn each stage is, and the stage in words. The task is `COMPLETED` in all of them. */
export const STAGES = {
  unpublished: { turn: "person", words: "Waiting for approval to publish" },
  publishing: { turn: "machine", words: "Publishing" },
  published: { turn: "machine", words: "Published, not merged yet" },
  merged: { turn: "final", words: "Merged" },
  closed: { turn: "final", words: "Closed without a merge" },
  abandoned: { turn: "final", words: "Given up" },
} as const;
export type Stage = keyof typeof STAGES;

/** What becomes of a commit that landed on its task's branch. */
export interface Publication {
  destination: Destination;
  stage: Stage;
  pushed: boolean;
  /** Null on a remote that is no forge. */
  pullRequest: PullRequest | null;
  /** The commit that brought the change to the target. */
  mergeCommit: string | null;
  /** The task that was made of a check or a comment, by the ID of that. */
  followUps: Record<string, string>;
}

/** As the forge last showed it. All of its text is untrusted. */
export interface PullRequest {
  /** Such as "pull request #7", or "merge request !7". */
  name: string;
  number: number;
  url: string | null;
  state: "open" | "merged" | "closed";
  head: string;
  base: string;
  mergeCommit: string | null;
  checks: ForgeCheck[];
  comments: ForgeComment[];
}

export interface ForgeCheck {
  id: string;
  name: string;
  result: "failed" | "pending" | "passed" | "skipped";
  summary: string;
  url: string | null;
}

export interface ForgeComment {
  id: string;
  author: string;
  text: string;
  /** The file, and the line, that it is about. */
  place: string | null;
  url: string | null;
  at: string;
}

export function landsOnBranch({ contract }: Pick<Task, "contract">): boolean {
  return contract?.rules.landing === "branch" && contract.profile !== "read";
}

export function taskBranch(taskId: string): string {
  return `countersign/${taskId}`;
}
