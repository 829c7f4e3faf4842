import { createRequesterFn, type RequestHandlerFn, type RequestOptions } from "@gitbeaker/requester-utils";
import { Commits, Issues, MergeRequestNotes, type MergeRequestSchema, MergeRequests } from "@gitbeaker/rest";
import type { ForgeCheck } from "@/lib/domain/publication/publication";
import { Fault } from "@/lib/domain/reasons";
import { type Forge, type Head, type Site, STATUS } from "./forge";
import { type Answers, type Transport, transportTo } from "./transport";

const RESULTS: Record<string, ForgeCheck["result"]> = {
  success: "passed",
  failed: "failed",
  canceled: "failed",
  skipped: "skipped",
  manual: "skipped",
};

const ALL = { perPage: 100 };

const CONFIDENTIAL =
  "The issue is confidential, so it is not fetched; abort, and write what may be shared as a new request.";

type Position = { new_path?: string; new_line?: number | null; old_line?: number | null };

export function gitlab(site: Site, answers: Answers): Forge {
  const requesterFn = createRequesterFn(async (_, request) => request, through(transportTo(site, site.url, answers)));
  const options = {
    host: site.url,
    requesterFn,
    rateLimits: {},
    queryTimeout: null,
    ...(site.token && { token: site.token }),
  };
  const [requests, commits] = [new MergeRequests(options), new Commits(options)];
  const { project } = site;

  async function statuses(commit: string): Promise<ForgeCheck[]> {
    return (await commits.allStatuses(project, commit, { ...ALL, all: false })).map((status) => ({
      id: `status-${status.id}`,
      name: status.name,
      result: RESULTS[status.status] ?? "pending",
      summary: status.description ?? "",
      url: status.target_url,
    }));
  }

  /** A pipeline that runs on the merged result has its jobs on a commit of its own. */
  const pipelines = new Map<number, string | undefined>();

  return {
    async find(branch) {
      const found = await requests.all({ projectId: project, sourceBranch: branch, ...ALL });
      // Anyone can give a fork's branch this name.
      return found.filter((request) => request.source_project_id === request.target_project_id).map(headOf)[0];
    },
    open: async ({ branch, base, title, body }) =>
      headOf(await requests.create(project, branch, base, title, { description: body })),
    async show(number) {
      const request = await requests.show(project, number);
      pipelines.set(number, request.head_pipeline?.sha);
      return headOf(request);
    },
    async checks({ number, head }) {
      const tested = pipelines.get(number) ?? head;
      return [...(await statuses(head)), ...(tested === head ? [] : await statuses(tested))];
    },
    async comments({ number, url }) {
      const notes = await new MergeRequestNotes(options).all(project, number, ALL);
      // An internal note is for fewer people than the dashboard shows it to.
      return notes
        .filter((note) => !note.system && !note.internal && !note.confidential)
        .map((note) => {
          const { new_path, new_line, old_line } = (note.position ?? {}) as Position;
          const place = [new_path, new_line ?? old_line].filter(Boolean).join(":") || null;
          const { id, author, body: text, created_at: at } = note;
          return { id: `note-${id}`, author: author.username, text, place, url: `${url}#note_${id}`, at };
        });
    },
    async vouch({ commit, branch, description, link }) {
      if ((await statuses(commit)).some(({ name, result }) => name === STATUS && result === "passed")) return;
      await commits.editStatus(project, commit, "success", { name: STATUS, ref: branch, description, targetUrl: link });
    },
    async issue(number) {
      const { title, description, confidential } = await new Issues(options).show(number, { projectId: project });
      if (confidential) throw new Fault("setup.issue", CONFIDENTIAL);
      return { title, text: description ?? "" };
    },
  };
}

/** Gitbeaker's own handler repeats a request that was rate-limited, and takes its token along on any redirect. */
function through(transport: Transport): RequestHandlerFn {
  return async (endpoint, options) => {
    const { prefixUrl = "", searchParams = "", method, headers, body } = options as RequestOptions;
    const response = await transport(`${prefixUrl.replace(/\/$/, "")}/${endpoint}?${searchParams}`, {
      method,
      headers,
      body,
    });
    return { body: await response.json(), headers: Object.fromEntries(response.headers), status: response.status };
  };
}

function headOf(request: MergeRequestSchema): Head {
  const { iid, web_url, state, sha, target_branch, merge_commit_sha, squash_commit_sha } = request;
  return {
    name: `merge request !${iid}`,
    number: iid,
    url: web_url,
    state: state === "merged" || state === "closed" ? state : "open",
    head: sha,
    base: target_branch,
    // A fast-forward makes no commit.
    mergeCommit: state === "merged" ? (merge_commit_sha ?? squash_commit_sha ?? sha) : null,
  };
}
