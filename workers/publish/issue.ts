import { Fault, parseInput } from "@/lib/domain/reasons";
import { textSchema } from "@/lib/domain/text";
import { openForge, type Site } from "@/workers/forges/forge";
import { siteOf } from "@/workers/forges/site";
import { urlsOf } from "@/workers/git/remote/address";
import type { Project } from "@/workers/steps/project";
import { remoteOf } from "./remote";

const ISSUE_URL = /(https?:\/\/[^\s<>]{1,500}?)\/(?:issues|-\/issues|-\/work_items)\/(\d{1,10})\b(?:[/?#][^\s<>]*)?/gi;

const wordsSchema = textSchema(100_000);

/**
 * Fetches the issue that a request names, if it is this repository's. A request that is only an address has nothing
 * else to go by; in any other, an address that the runner has no token for is just text.
 */
export async function readIssue({ step, mirror, settings }: Project): Promise<void> {
  const { request, issue, followsUp } = step.task;
  const named = [...request.matchAll(ISSUE_URL)];
  if (issue || followsUp || named.length === 0) return;
  const alone = /^[\s<>.]*$/.test(request.replace(named[0]?.[0] ?? "", ""));
  const [remoteUrl] = await urlsOf(remoteOf(mirror.source, settings.remote, step.runner.config));
  const site = remoteUrl ? siteOf(remoteUrl, step.runner.config) : null;
  const own = site && named.find(([, home]) => home?.toLowerCase() === homeOf(site).toLowerCase());
  if (!own && alone) throw foreignIssue(site, settings.remote);
  if (!own || !(site.token || alone)) return;

  const number = Number(own[2]);
  const { title, text } = await (await openForge(site)).issue(number);
  const url = `${homeOf(site)}/${site.kind === "gitlab" ? "-/" : ""}issues/${number}`;
  const clean = (words: string): string => words.trim() && parseInput(wordsSchema, words, `The issue at ${url}`);
  await step.report({ type: "read-issue", issue: { url, title: clean(title), text: clean(text) } });
}

function homeOf({ url, project }: Site): string {
  return `${url}/${project}`;
}

function foreignIssue(site: Site | null, remote: string): Fault {
  const cause = site
    ? `Only issues of ${homeOf(site)} are fetched for this repository`
    : `The remote "${remote}" is on no forge that runner.json names, so the issue cannot be fetched`;
  return new Fault("setup.issue", `${cause}; abort, and paste its text into a new request.`);
}
