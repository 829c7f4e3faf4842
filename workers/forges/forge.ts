import type { ForgeCheck, ForgeComment, PullRequest } from "@/lib/domain/publication/publication";
import type { Answers } from "./transport";

/** One repository on GitHub or GitLab. */
export interface Site {
  kind: "github" | "gitlab";
  /** The host's name in `runner.json`. */
  host: string;
  /** The forge's own address, with no closing slash. */
  url: string;
  /** Such as `team/app`. */
  project: string;
  token: string | undefined;
  /** How long one request may take. */
  seconds: number;
}

export type Head = Omit<PullRequest, "checks" | "comments">;

export interface Forge {
  /** The newest pull request from the branch, in any state. */
  find(branch: string): Promise<Head | undefined>;
  open(draft: { branch: string; base: string; title: string; body: string }): Promise<Head>;
  show(number: number): Promise<Head>;
  /** Of the pull request's head, with our own status among them. */
  checks(head: Head): Promise<ForgeCheck[]>;
  comments(head: Head): Promise<ForgeComment[]>;
  /** Sets our status on the commit. */
  vouch(status: { commit: string; branch: string; description: string; link: string | undefined }): Promise<void>;
  issue(number: number): Promise<{ title: string; text: string }>;
}

/** The name of our commit status. */
export const STATUS = "countersign";

/** Each client is large, and most runners need one or neither. */
export async function openForge(site: Site, answers: Answers = new Map()): Promise<Forge> {
  if (site.kind === "github") return (await import("./github")).github(site, answers);
  return (await import("./gitlab")).gitlab(site, answers);
}
