// GitHub Enterprise Server's REST API, as far as we use it.
const AT = "2027-01-01T00:00:00Z";
const CONCLUSIONS = { passed: "success", failed: "failure", skipped: "skipped", pending: null };

export function githubApi(forge) {
  const web = `${forge.url}/${forge.project}`;
  const invalid = (message) => ({ status: 422, json: { message: "Validation Failed", errors: [{ message }] } });
  const pull = async ({ number, branch, base, state, mergeCommit, head }) => ({
    number,
    html_url: `${web}/pull/${number}`,
    state: state === "open" ? "open" : "closed",
    merged_at: state === "merged" ? AT : null,
    merge_commit_sha: mergeCommit ?? "e".repeat(40),
    head: { ref: branch, sha: (await forge.bare.tip(branch)) ?? head },
    base: { ref: base },
  });
  const said = (number, kind) =>
    forge.comments.flatMap(({ pull, author, text, path, line, review, draft }, id) => {
      if (pull !== Number(number) || kind !== (path ? "line" : review || draft ? "review" : "general")) return [];
      const at = new Date(Date.parse(AT) + id * 1000).toISOString();
      const times = kind === "review" ? { submitted_at: draft ? undefined : at } : { created_at: at };
      return { id, user: { login: author }, body: text, path, line, html_url: `${web}/pull/${pull}#${id}`, ...times };
    });

  return {
    prefix: `/api/v3/repos/${forge.project}`,
    tokenOf: ({ authorization }) => authorization?.replace(/^(token|bearer) /i, ""),
    unauthorized: { status: 401, json: { message: "Bad credentials" } },
    notFound: { status: 404, json: { message: "Not Found" } },
    limited: (seconds) => ({
      status: 403,
      headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000 + seconds)) },
      json: { message: "API rate limit exceeded for user ID 1." },
    }),
    routes: {
      "GET /pulls": async ({ url, page }) => {
        const [head, state] = [url.searchParams.get("head"), url.searchParams.get("state") ?? "open"];
        const found = forge.pulls.filter(
          (one) =>
            head === `${one.fork ?? forge.project.split("/")[0]}:${one.branch}` && ["all", one.state].includes(state),
        );
        return page(await Promise.all(found.toReversed().map(pull)));
      },
      "POST /pulls": async ({ body: { head: branch, base, title, body } }) => {
        const head = await forge.bare.tip(branch);
        if (!head || !(await forge.bare.tip(base))) return invalid("head or base is invalid");
        if (title.length > 256 || body.length > 65_536) return invalid("title or body is too long");
        if (forge.pulls.some((one) => one.branch === branch && !one.fork && one.state === "open")) {
          return invalid(`A pull request already exists for ${branch}.`);
        }
        forge.pulls.push({ number: forge.pulls.length + 1, branch, base, title, body, head, state: "open" });
        return { status: 201, json: await pull(forge.pulls.at(-1)) };
      },
      "GET /pulls/(\\d+)": async (_, number) =>
        forge.pulls[number - 1] && { json: await pull(forge.pulls[number - 1]) },
      "GET /pulls/(\\d+)/comments": ({ page }, number) => page(said(number, "line")),
      "GET /pulls/(\\d+)/reviews": ({ page }, number) => page(said(number, "review")),
      "GET /issues/(\\d+)/comments": ({ page }, number) => page(said(number, "general")),
      "GET /commits/(\\w+)/check-runs": ({ page }, sha) => {
        const runs = forge.runs.flatMap(({ commit, name, result, summary = null, url = `${web}/runs` }, id) =>
          commit === sha
            ? { id, name, conclusion: CONCLUSIONS[result], html_url: url, output: { title: null, summary } }
            : [],
        );
        return page(runs, (check_runs) => ({ total_count: runs.length, check_runs }));
      },
      "GET /commits/(\\w+)/statuses": ({ page }, sha) =>
        page(
          forge.statuses
            .flatMap(({ commit, name, state, link = null }, id) =>
              commit === sha ? { id, context: name, state, target_url: link } : [],
            )
            .toReversed(),
        ),
      "POST /statuses/(\\w+)": ({ body: { state, context, target_url, description } }, commit) => {
        if (description.length > 140) return invalid("description is too long");
        forge.statuses.push({ commit, name: context, state, link: target_url });
        return { status: 201, json: { state } };
      },
      "GET /issues/(\\d+)": (_, number) =>
        forge.issues[number] && { json: { title: forge.issues[number].title, body: forge.issues[number].text } },
    },
  };
}
