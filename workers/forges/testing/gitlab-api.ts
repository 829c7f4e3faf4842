// GitLab's REST API, version 4, as far as we use it.
const AT = "2027-01-01T00:00:00Z";
const STATUSES = { passed: "success", failed: "failed", skipped: "skipped", pending: "running" };

export function gitlabApi(forge) {
  const web = `${forge.url}/${forge.project}`;
  const request = async ({ number, branch, base, state, mergeCommit, head, fork, tested }) => ({
    iid: number,
    web_url: `${web}/-/merge_requests/${number}`,
    state: state === "open" ? "opened" : state,
    source_project_id: fork ? 2 : 1,
    target_project_id: 1,
    source_branch: branch,
    target_branch: base,
    sha: (await forge.bare.tip(branch)) ?? head,
    merge_commit_sha: null,
    squash_commit_sha: mergeCommit ?? null,
    head_pipeline: tested ? { sha: tested } : null,
  });

  return {
    prefix: `/api/v4/projects/${encodeURIComponent(forge.project)}`,
    tokenOf: (headers) => headers["private-token"],
    unauthorized: { status: 401, json: { error: "invalid_token", error_description: "Token is expired." } },
    notFound: { status: 404, json: { message: "404 Not found" } },
    limited: (seconds) => ({
      status: 429,
      headers: { "retry-after": String(seconds), "ratelimit-remaining": "0", "content-type": "text/plain" },
      text: "Retry later",
    }),
    routes: {
      "GET /merge_requests": async ({ url, page }) => {
        const found = forge.pulls.filter(({ branch }) => branch === url.searchParams.get("source_branch"));
        return page(await Promise.all(found.toReversed().map(request)));
      },
      "POST /merge_requests": async ({ body: { source_branch: branch, target_branch: base, title, description } }) => {
        const head = await forge.bare.tip(branch);
        if (!head || title.length > 255)
          return { status: 400, json: { message: { source_branch: ["does not exist"] } } };
        if (forge.pulls.some((one) => one.branch === branch && !one.fork && one.state === "open")) {
          return {
            status: 409,
            json: { message: ["Another open merge request already exists for this source branch"] },
          };
        }
        forge.pulls.push({
          number: forge.pulls.length + 1,
          branch,
          base,
          title,
          body: description,
          head,
          state: "open",
        });
        return { status: 201, json: await request(forge.pulls.at(-1)) };
      },
      "GET /merge_requests/(\\d+)": async (_, number) =>
        forge.pulls[number - 1] && { json: await request(forge.pulls[number - 1]) },
      "GET /merge_requests/(\\d+)/notes": ({ page }, number) => {
        const notes = forge.comments.flatMap(({ pull, author, text, path, line, draft }, id) => {
          const created_at = new Date(Date.parse(AT) + id * 1000).toISOString();
          const position = path && { new_path: path, new_line: line, old_line: null };
          const note = {
            id,
            author: { username: author },
            body: text,
            created_at,
            position,
            system: false,
            internal: !!draft,
          };
          return pull === Number(number) ? note : [];
        });
        const system = {
          id: 1e6,
          author: { username: "maintainer" },
          body: "added 1 commit",
          created_at: AT,
          system: true,
        };
        return page([...notes.toReversed(), system]);
      },
      "GET /repository/commits/(\\w+)/statuses": ({ page }, sha) => {
        const jobs = forge.runs.map(({ result, summary, url, ...run }) => ({
          ...run,
          state: STATUSES[result],
          summary,
          link: url,
        }));
        const all = [...jobs, ...forge.statuses].flatMap(({ commit, name, state, summary = null, link = null }, id) =>
          commit === sha ? { id, name, status: state, description: summary, target_url: link } : [],
        );
        return page([...new Map(all.map((status) => [status.name, status])).values()]);
      },
      "POST /statuses/(\\w+)": ({ body: { state, name, target_url } }, commit) => {
        forge.statuses.push({ commit, name, state, link: target_url });
        return { status: 201, json: { status: state } };
      },
      "GET /issues/(\\d+)": (_, number) =>
        forge.issues[number] && {
          json: {
            title: forge.issues[number].title,
            description: forge.issues[number].text,
            confidential: forge.issues[number].confidential,
          },
        },
    },
  };
}
