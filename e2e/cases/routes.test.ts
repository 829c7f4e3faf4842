import { afterAll, beforeAll, expect, test } from "vitest";
import { createToken } from "../../lib/auth/tokens";
import { attachFile } from "../../lib/commands/people/attach-file";
import { ROLES } from "../../lib/domain/people";
import { type Dashboard, startDashboard } from "../testing/dashboard";
import { allPages, allRoutes } from "../testing/routes";
import { reviewed } from "../testing/staging";

// Each row is the status when signed out, as a viewer, a member, an approver and an admin, and with the admin's token.
// Where a success could not be repeated, the call is one that fails only after the caller has been let in.
const anyone = (status = 200) => Array(6).fill(status);
const readers = (status = 200) => [401, status, status, status, status, status];
const members = (status = 200) => [401, 403, status, status, status, status];
const deciders = (status = 200) => [401, 403, 403, status, status, 403];
const admins = (status = 200) => [401, 403, 403, 403, status, 403];
const browsers = (status = 200) => [401, status, status, status, status, 403];
const SIGNED_IN = [307, 200, 200, 200, 200, 307];

const PAGES = {
  "/": SIGNED_IN,
  "/account": SIGNED_IN,
  "/api-reference": SIGNED_IN,
  "/audit": SIGNED_IN,
  "/insights": SIGNED_IN,
  "/join": anyone(),
  "/notifications": SIGNED_IN,
  "/people": SIGNED_IN,
  "/repositories": SIGNED_IN,
  "/repositories/[name]": SIGNED_IN,
  "/reset": anyone(),
  "/reviews": SIGNED_IN,
  "/runners": SIGNED_IN,
  "/setup": anyone(307),
  "/sign-in": [200, 307, 307, 307, 307, 200],
  "/tasks": SIGNED_IN,
  "/tasks/[id]": SIGNED_IN,
  "/tasks/new": SIGNED_IN,
  "/tokens": SIGNED_IN,
};
const ADMINS_PAGES = ["/audit", "/notifications", "/people", "/repositories/[name]"];

const STALE = { gate: "acceptance", decision: "approve", diffSha: "stale", subjectSha: "stale", nonce: "none" };
const ROUTES = {
  "GET /api/health": [anyone()],
  "GET /api/metrics": [readers()],
  "GET /api/auth/[...nextauth]": [anyone()],
  "POST /api/auth/[...nextauth]": [anyone(302), {}],
  "GET /api/auth/start/[provider]": [anyone(303)],
  ...Object.fromEntries(
    ["GET", "POST", "PUT", "PATCH", "DELETE"].map((method) => [`${method} /api/v1/[...unknown]`, [readers(404)]]),
  ),
  "POST /api/v1/attachments": [members(201), "A log."],
  "GET /api/v1/attachments/[id]": [readers()],
  "GET /api/v1/audit/check": [admins()],
  "GET /api/v1/audit/export": [admins()],
  "GET /api/v1/audit/key": [readers()],
  "POST /api/v1/channels": [admins(400), {}],
  "DELETE /api/v1/channels/[id]": [admins(404)],
  "POST /api/v1/channels/[id]/test": [admins(404)],
  "GET /api/v1/events": [readers()],
  "HEAD /api/v1/events": [readers()],
  "GET /api/v1/events/mark": [readers()],
  "POST /api/v1/invitations": [admins(201), { email: "invited@example.com", role: "viewer" }],
  "DELETE /api/v1/invitations/[id]": [admins(404)],
  "GET /api/v1/notifications": [readers()],
  "PUT /api/v1/notifications/settings": [readers(), { email: false }],
  "GET /api/v1/openapi.json": [readers()],
  "PATCH /api/v1/people/[email]": [admins(), { role: "viewer" }],
  "POST /api/v1/people/[email]/reset": [admins(201)],
  "GET /api/v1/repositories": [readers()],
  "POST /api/v1/repositories": [admins(201), { name: "other", path: "/nowhere" }],
  "GET /api/v1/repositories/[name]": [readers()],
  "PATCH /api/v1/repositories/[name]": [admins(), { settings: { maxReworks: 1 } }],
  "DELETE /api/v1/repositories/[name]": [admins(409)],
  "POST /api/v1/repositories/[name]/baseline": [admins(202)],
  "GET /api/v1/repositories/[name]/log": [readers()],
  // It takes a token with the review scope.
  "POST /api/v1/rpc": [[401, 403, 403, 403, 403, 403], {}],
  "DELETE /api/v1/runners/[name]": [admins(404)],
  "POST /api/v1/sample": [admins(201)],
  "GET /api/v1/tasks": [readers()],
  "POST /api/v1/tasks": [members(201), { repo: "app", request: "Fix it." }],
  "GET /api/v1/tasks/[id]": [readers()],
  "POST /api/v1/tasks/[id]/actions": [deciders(409), { action: "retry" }],
  "GET /api/v1/tasks/[id]/activity": [readers()],
  "POST /api/v1/tasks/[id]/answers": [members(409), { answer: "Yes." }],
  "PUT /api/v1/tasks/[id]/assignee": [members(), { assignee: null }],
  "POST /api/v1/tasks/[id]/cards": [deciders(), { gate: "acceptance" }],
  "POST /api/v1/tasks/[id]/comments": [members(), { text: "Approved." }],
  "POST /api/v1/tasks/[id]/decisions": [deciders(409), STALE],
  "GET /api/v1/tasks/[id]/evidence": [readers()],
  "GET /api/v1/tasks/[id]/evidence.zip": [readers()],
  "GET /api/v1/tasks/[id]/evidence/[name]": [readers()],
  "GET /api/v1/tasks/[id]/files/[sha]": [readers()],
  "POST /api/v1/tasks/[id]/follow-ups": [members(404), { about: "check:none" }],
  "GET /api/v1/tasks/[id]/history": [readers()],
  "GET /api/v1/tasks/[id]/next": [readers()],
  "POST /api/v1/tasks/[id]/rotations": [deciders(409), { mode: "recover" }],
  "PATCH /api/v1/tasks/[id]/schedule": [members(), { priority: 1 }],
  "POST /api/v1/tokens": [browsers(201), {}],
  "DELETE /api/v1/tokens/[id]": [browsers(404)],
};

const TITLE = "Mind the halfpenny";
let dashboard: Dashboard;
let callers: Record<string, string>[];
/** By the folder above a parameter. Any other parameter names something that does not exist. */
let values: Record<string, string>;

beforeAll(async () => {
  dashboard = await startDashboard();
  const people = [];
  for (const role of ROLES) people.push(await dashboard.person(role));
  const admin = people.at(-1);
  const token = { authorization: `Bearer ${await createToken(admin.email)}` };
  callers = [{}, ...people.map(({ headers }) => headers), token];
  const id = await reviewed(admin.caller, TITLE);
  values = {
    tasks: id,
    evidence: "plan.md",
    files: (await admin.evidence(id, "changes.json")).files[0].after.sha,
    attachments: (await attachFile(admin.caller, "log", Buffer.from("A log."))).id,
    people: people[0].email,
    repositories: "app",
    auth: "csrf",
  };
});
afterAll(() => dashboard?.stop());

function send(method, path, headers, body?) {
  const filled = path.replace(/(\w+)\/\[[\w.]+\]/g, (_, folder) => `${folder}/${values[folder] ?? "0"}`);
  return fetch(dashboard.url + filled, { method, headers, body: JSON.stringify(body), redirect: "manual" });
}

test("the tables name every page and route in the app folder", () => {
  expect(Object.keys(PAGES).sort()).toEqual(allPages());
  expect(Object.keys(ROUTES).sort()).toEqual(allRoutes().sort());
});

test.each(Object.entries(PAGES))("the page %s answers each caller as the table says", async (path, statuses) => {
  const answers = await Promise.all(callers.map((headers) => send("GET", path, headers)));
  expect(answers.map(({ status }) => status)).toEqual(statuses);
  const policies = answers.map(({ headers }) => /script-src [^;]+/.exec(headers.get("content-security-policy"))[0]);
  expect(new Set(policies).size).toBe(callers.length);
  expect(policies.join()).not.toContain("unsafe-inline");
  const [signedOut, viewer, member, approver, admin, token] = await Promise.all(answers.map((answer) => answer.text()));
  expect(signedOut + token).not.toMatch(new RegExp(`${TITLE}|admin@example`));
  const barred = [viewer, member, approver, admin].map((text) => text.includes("This page is for admins"));
  expect(barred).toEqual([...Array(3).fill(ADMINS_PAGES.includes(path)), false]);
});

test.each(Object.entries(ROUTES))("%s answers each caller as the table says", async (route, [statuses, body]) => {
  const [method, path] = route.split(" ");
  const status = async (headers) => {
    const answer = await send(method, path, headers, body);
    await answer.body?.cancel();
    return answer.status;
  };
  const seen = [];
  for (const headers of callers) seen.push(await status(headers));
  expect(seen).toEqual(statuses);
  if (path.startsWith("/api/v1") && !["GET", "HEAD"].includes(method)) {
    expect(await status({ ...callers[4], origin: "https://elsewhere.example" })).toBe(403);
  }
});

test("an upload is taken up to its limit, and refused past it", async () => {
  const upload = (size) =>
    fetch(`${dashboard.url}/api/v1/attachments`, {
      method: "POST",
      headers: callers[2],
      body: Buffer.alloc(size, "GIF89a"),
    });
  expect(await (await upload(10 * 2 ** 20)).json()).toMatchObject({ type: "image/gif", size: 10 * 2 ** 20 });
  expect((await (await upload(10 * 2 ** 20 + 1)).json()).error.message).toContain("limit of 10 MiB");
});
