import { Octokit, type RestEndpointMethodTypes } from "@octokit/rest";
import type { ForgeCheck, ForgeComment } from "@/lib/domain/publication/publication";
import { isFault } from "@/lib/domain/reasons";
import { type Forge, type Head, type Site, STATUS } from "./forge";
import { type Answers, transportTo } from "./transport";

type Pulls = RestEndpointMethodTypes["pulls"];
type Pull = Pulls["list"]["response"]["data"][number] | Pulls["get"]["response"]["data"];

const RESULTS: Record<string, ForgeCheck["result"]> = {
  success: "passed",
  pending: "pending",
  neutral: "skipped",
  skipped: "skipped",
  stale: "skipped",
};

/** Some kinds of token cannot be given this permission. That must neither stop the task nor pass for "no checks". */
const UNREADABLE: ForgeCheck = {
  id: "runs",
  name: "Check runs",
  result: "skipped",
  summary: "The token may not read them, so look on GitHub.",
  url: null,
};

export function github(site: Site, answers: Answers): Forge {
  const baseUrl = apiOf(site.url);
  const quiet = (): void => {};
  const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };
  const octokit = new Octokit({
    auth: site.token,
    baseUrl,
    log,
    request: { fetch: transportTo(site, baseUrl, answers) },
  });
  octokit.hook.error("request", (error) => {
    throw isFault(error.cause) ? error.cause : error;
  });
  const { pulls, issues, checks, repos } = octokit.rest;
  const [owner = "", repo = ""] = site.project.split("/");
  const here = { owner, repo };
  const all = { ...here, per_page: 100 };

  async function checkRuns(ref: string): Promise<ForgeCheck[]> {
    return (await octokit.paginate(checks.listForRef, { ...all, ref })).map((run) => ({
      id: `run-${run.id}`,
      name: run.name,
      result: RESULTS[run.conclusion ?? "pending"] ?? "failed",
      summary: [run.output.title, run.output.summary].filter(Boolean).join("\n"),
      url: run.html_url,
    }));
  }

  /** The list is each context's history, newest first. */
  async function statuses(ref: string): Promise<ForgeCheck[]> {
    const history = await octokit.paginate(repos.listCommitStatusesForRef, { ...all, ref });
    return [...new Map(history.toReversed().map((status) => [status.context, status])).values()].map((status) => ({
      id: `status-${status.id}`,
      name: status.context,
      result: RESULTS[status.state] ?? "failed",
      summary: status.description ?? "",
      url: status.target_url,
    }));
  }

  return {
    async find(branch) {
      const { data } = await pulls.list({ ...here, head: `${owner}:${branch}`, state: "all" });
      // GitHub ignores a filter that it cannot resolve.
      return data.filter(({ head }) => head.ref === branch).map(headOf)[0];
    },
    open: async ({ branch, ...draft }) => headOf((await pulls.create({ ...here, head: branch, ...draft })).data),
    show: async (number) => headOf((await pulls.get({ ...here, pull_number: number })).data),
    async checks({ head }) {
      const runs = await checkRuns(head).catch((error: unknown) =>
        isFault(error) && error.code === "setup.forge_access" ? [UNREADABLE] : Promise.reject(error),
      );
      return [...runs, ...(await statuses(head))];
    },
    async comments({ number }) {
      const pull = { ...all, pull_number: number };
      const onLines = await octokit.paginate(pulls.listReviewComments, pull);
      const reviews = await octokit.paginate(pulls.listReviews, pull);
      const general = await octokit.paginate(issues.listComments, { ...all, issue_number: number });
      return [
        ...onLines.map((said) => ({
          ...commentOf("line", said, said.created_at),
          place: [said.path, said.line ?? said.original_line].filter(Boolean).join(":"),
        })),
        // One that is not submitted is the token's owner's private draft.
        ...reviews.flatMap((said) => (said.submitted_at ? commentOf("review", said, said.submitted_at) : [])),
        ...general.map((said) => commentOf("comment", said, said.created_at)),
      ];
    },
    async vouch({ commit, description, link }) {
      if ((await statuses(commit)).some(({ name, result }) => name === STATUS && result === "passed")) return;
      await repos.createCommitStatus({
        ...here,
        sha: commit,
        state: "success",
        context: STATUS,
        description,
        target_url: link,
      });
    },
    async issue(number) {
      const { data } = await issues.get({ ...here, issue_number: number });
      return { title: data.title, text: data.body ?? "" };
    },
  };
}

/** Enterprise Server has its API under a path, and the hosted kinds on a host of its own. */
export function apiOf(url: string): string {
  const { hostname } = new URL(url);
  return hostname === "github.com" || hostname.endsWith(".ghe.com") ? `https://api.${hostname}` : `${url}/api/v3`;
}

function headOf({ number, html_url, state, merged_at, merge_commit_sha, head, base }: Pull): Head {
  return {
    name: `pull request #${number}`,
    number,
    url: html_url,
    state: merged_at ? "merged" : state === "open" ? "open" : "closed",
    head: head.sha,
    base: base.ref,
    // Before the merge this names a trial.
    mergeCommit: merged_at ? merge_commit_sha : null,
  };
}

function commentOf(
  kind: string,
  { id, user, body, html_url }: { id: number; user: { login: string } | null; body?: string; html_url: string },
  at: string,
): ForgeComment {
  return {
    id: `${kind}-${id}`,
    author: user?.login ?? "a deleted account",
    text: body ?? "",
    place: null,
    url: html_url,
    at,
  };
}
