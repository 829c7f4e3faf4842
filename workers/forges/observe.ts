import type { PullRequest } from "@/lib/domain/publication/publication";
import { type Forge, type Head, STATUS } from "./forge";

const MOST_CHECKS = 200;
const MOST_COMMENTS = 100;
const LONGEST_TEXT = 4000;

const URGENCY = ["failed", "pending", "passed", "skipped"];

/** The pull request as it is now: the checks that matter most, and the latest comments. */
export async function observe(forge: Forge, number: number): Promise<PullRequest> {
  const head = await forge.show(number);
  const checks = (await forge.checks(head))
    .filter(({ name }) => name !== STATUS)
    .sort(
      (one, other) => URGENCY.indexOf(one.result) - URGENCY.indexOf(other.result) || one.name.localeCompare(other.name),
    )
    .slice(0, MOST_CHECKS);
  const comments = (await forge.comments(head))
    .filter(({ text }) => text.trim())
    .sort((one, other) => Date.parse(one.at) - Date.parse(other.at))
    .slice(-MOST_COMMENTS);
  return {
    ...justOpened(head),
    checks: checks.map((check) => ({ ...check, summary: kept(check.summary), url: webLink(check.url) })),
    comments: comments.map((comment) => ({ ...comment, text: kept(comment.text), url: webLink(comment.url) })),
  };
}

export function justOpened(head: Head): PullRequest {
  return { ...head, url: webLink(head.url), checks: [], comments: [] };
}

/** Cut between words, so that no secret is left as a half that redaction would not know. */
function kept(text: string): string {
  const clean = text.replace(/\r\n?/g, "\n").replace(/[\0\p{Cs}]/gu, "\uFFFD");
  if (clean.length <= LONGEST_TEXT) return clean;
  const start = [...clean.slice(0, LONGEST_TEXT)];
  return `${start.slice(0, start.findLastIndex((character) => !/[!-~\p{Cs}]/u.test(character)) + 1).join("")}…`;
}

/** Whoever can set a status can set its link. */
function webLink(url: string | null): string | null {
  return url && /^https?:\/\/\S{1,2000}$/i.test(url) ? url : null;
}
