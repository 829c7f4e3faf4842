import { Fault } from "@/lib/domain/reasons";
import { answerFault, rateLimited, unreachable } from "./faults";
import type { Site } from "./forge";

const MOST_REDIRECTS = 3;
/** For each task and poll: 100 items a page, so far more than a pull request holds. */
const MOST_REQUESTS = 100;
const LONGEST_PAUSE_MS = 3_600_000;
const DEFAULT_PAUSE_MS = 60_000;

/** Until when each forge has asked to be left alone. */
const pauses = new Map<string, number>();

/** The answers of the last poll, by URL. GitHub does not count a request that finds one of them unchanged. */
export type Answers = Map<string, { headers: Headers; body: string }>;

export type Transport = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** The `fetch` of both clients. It talks to `api`'s origin alone, and throws a `Fault` for all but a success. */
export function transportTo(site: Site, api: string, answers: Answers): Transport {
  let requests = 0;
  return async (first, init = {}) => {
    let url = new URL(first);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (url.origin !== new URL(api).origin) {
        const message = `${site.host} points to ${url.origin}, which does not get its token; correct its url in runner.json, then retry.`;
        throw new Fault("setup.forge_address", message);
      }
      if (++requests > MOST_REQUESTS) {
        throw new Fault(
          "limit.forge_pages",
          `${site.host} has over ${MOST_REQUESTS} pages of checks and comments for this.`,
        );
      }
      const response = await exchange(site, url, init, answers);
      const location = response.headers.get("location");
      // Octokit's paging reads the URL, which only `fetch` itself sets.
      if (response.ok) return Object.defineProperty(response, "url", { value: url.href });
      if (!location || response.status >= 400) throw answerFault(site, response.status, await response.text());
      url = new URL(location, url);
    }
    throw unreachable(site, "it redirects in a circle");
  };
}

async function exchange(site: Site, url: URL, init: RequestInit, answers: Answers): Promise<Response> {
  const paused = pauses.get(site.url) ?? 0;
  if (paused > Date.now()) throw rateLimited(site, paused);
  const reads = (init.method ?? "GET") === "GET";
  const known = reads ? answers.get(url.href) : undefined;
  const asked = new Headers(init.headers);
  if (known) asked.set("if-none-match", known.headers.get("etag") ?? "");
  const signal = AbortSignal.timeout(site.seconds * 1000);
  const { status, headers, body } = await fetch(url, { ...init, headers: asked, redirect: "manual", signal })
    .then(async (answer) => ({ status: answer.status, headers: answer.headers, body: await answer.text() }))
    .catch((error: Error) => {
      throw unreachable(site, (error.cause instanceof Error && error.cause.message) || error.message);
    });

  const limited = status === 429 || (status === 403 && /rate limit/i.test(body));
  const until = pauseAskedIn(headers) ?? (limited ? Date.now() + DEFAULT_PAUSE_MS : 0);
  pauses.set(site.url, Math.max(pauses.get(site.url) ?? 0, until));
  if (limited) throw rateLimited(site, until);
  if (status === 304 && known) return new Response(known.body, { headers: known.headers });
  if (status === 200 && !headers.get("content-type")?.includes("json"))
    throw unreachable(site, "a web page answered in place of its API");
  if (status === 200 && reads && headers.has("etag") && !mayGainPage(url, headers, body))
    answers.set(url.href, { headers, body });
  return new Response(body || null, { status, headers });
}

/** The tag covers only the body, so a last page that is full stays the same when another follows it. */
function mayGainPage(url: URL, headers: Headers, body: string): boolean {
  const size = url.searchParams.get("per_page");
  return size !== null && !headers.get("link")?.includes('rel="next"') && JSON.parse(body).length >= Number(size);
}

/** GitHub's headers begin with `x-`, and GitLab's do not. */
function pauseAskedIn(headers: Headers): number | undefined {
  const limit = (name: string): string | null => headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`);
  const after = Number(headers.get("retry-after"));
  const until = after > 0 ? Date.now() + after * 1000 : limit("remaining") === "0" && Number(limit("reset")) * 1000;
  return until ? Math.min(until, Date.now() + LONGEST_PAUSE_MS) : undefined;
}
