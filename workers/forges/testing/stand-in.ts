// A local stand-in for a forge: real git over HTTP, and the part of GitHub's or GitLab's REST API that we use.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { execa } from "execa";
import { bareRemote } from "../../git/remote/testing/bare";
import { githubApi } from "./github-api";
import { gitlabApi } from "./gitlab-api";

export const TOKEN = "stand-in-token-5c1f09ab77";
export const GIT_PASSWORD = "stand-in-password-91d3e0";

export type StandIn = Awaited<ReturnType<typeof startForge>>;

export async function startForge(kind: "github" | "gitlab", project = "team/app") {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "countersign-forge-")));
  mkdirSync(join(root, project), { recursive: true });
  const server = createServer((request, response) => {
    answer(request).then(
      ({ status, headers, body }) => response.writeHead(status, headers).end(body),
      (error) => response.writeHead(500).end(String(error)),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const forge = {
    kind,
    host,
    project,
    url: `http://${host}`,
    remoteUrl: `http://${host}/${project}.git`,
    bare: await bareRemote(join(root, `${project}.git`)),
    token: TOKEN,
    /** The most that a page holds, whatever is asked for. */
    pageSize: 100,
    pulls: [],
    statuses: [],
    runs: [],
    comments: [],
    issues: {},
    /** Each API call, with the status of its answer. */
    calls: [],
    /** May answer an API call in the forge's place. `proceed` has the forge act on it all the same. */
    intercept: (_call, _proceed) => undefined,
    /** For runner.json. */
    entry: (more = {}) => ({ [host]: { kind, url: forge.url, token: TOKEN, ...more } }),
    site: (more = {}) => ({ kind, host, url: forge.url, project, token: TOKEN, seconds: 30, ...more }),
    limited: (seconds: number) => api.limited(seconds),
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
      rmSync(root, { recursive: true, force: true });
    },
  };
  const api = (kind === "github" ? githubApi : gitlabApi)(forge);

  async function answer(request) {
    const url = new URL(request.url, forge.url);
    const bytes = await buffer(request);
    if (!url.pathname.startsWith("/api/")) return serveGit(root, request, url, bytes);
    const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    const call = { method: request.method, url, headers: request.headers, body, status: 0 };
    forge.calls.push(call);
    const reply = (await forge.intercept(call, () => route(call))) ?? (await route(call));
    const text = reply.text ?? JSON.stringify(reply.json);
    const etag = `W/"${createHash("sha1").update(String(text)).digest("hex")}"`;
    call.status = reply.status ?? (request.headers["if-none-match"] === etag ? 304 : 200);
    return { status: call.status, headers: { "content-type": "application/json", etag, ...reply.headers }, body: text };
  }

  async function route(call) {
    const token = api.tokenOf(call.headers);
    if (token !== forge.token) return token ? api.unauthorized : api.notFound;
    for (const [pattern, handle] of Object.entries(api.routes)) {
      const found = new RegExp(`^${pattern.replace(" ", ` ${api.prefix}`)}$`).exec(
        `${call.method} ${call.url.pathname}`,
      );
      if (found) return (await handle({ ...call, page: pager(call.url) }, ...found.slice(1))) ?? api.notFound;
    }
    return api.notFound;
  }

  function pager(url: URL) {
    return (items, wrap = (some) => some) => {
      const size = Math.min(Number(url.searchParams.get("per_page") ?? 20), forge.pageSize);
      const page = Number(url.searchParams.get("page") ?? 1);
      const next = new URL(url);
      next.searchParams.set("page", String(page + 1));
      const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
      return { json: wrap(items.slice((page - 1) * size, page * size)), headers };
    };
  }

  return forge;
}

async function serveGit(root: string, { method, headers }, url: URL, input: Buffer) {
  if (headers.authorization !== `Basic ${btoa(`maintainer:${GIT_PASSWORD}`)}`) {
    return { status: 401, headers: { "www-authenticate": 'Basic realm="stand-in"' }, body: "" };
  }
  const env = {
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: "1",
    REMOTE_USER: "maintainer",
    PATH_INFO: url.pathname,
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: method,
    CONTENT_TYPE: headers["content-type"],
    HTTP_CONTENT_ENCODING: headers["content-encoding"],
    GIT_PROTOCOL: headers["git-protocol"],
  };
  const output = Buffer.from(
    (await execa("git", ["http-backend"], { env, input, encoding: "buffer", stripFinalNewline: false })).stdout,
  );
  const end = output.indexOf("\r\n\r\n");
  const { Status = "200", ...sent } = Object.fromEntries(
    output
      .toString("utf8", 0, end)
      .split("\r\n")
      .map((line) => line.split(": ")),
  );
  return { status: Number.parseInt(Status, 10), headers: sent, body: output.subarray(end + 4) };
}
