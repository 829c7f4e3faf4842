import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { createToken } from "../../lib/auth/tokens";
import { listTokens } from "../../lib/queries/tokens";
import { database } from "../../lib/store/database";
import { type Dashboard, startDashboard } from "../testing/dashboard";
import { report, reviewed } from "../testing/staging";

/** A success takes a forge or a coder's session. They answer with a Task, as the others do; here they are refused. */
const ONLY_REFUSED = ["POST /tasks/{id}/follow-ups", "POST /tasks/{id}/rotations"];

let dashboard: Dashboard;
beforeAll(async () => {
  dashboard = await startDashboard();
});
afterAll(() => dashboard?.stop());

test("every route takes a body and gives an answer that fit the served reference", async () => {
  const [admin, viewer] = [await dashboard.person("admin"), await dashboard.person("viewer")];
  const { paths, components } = await admin.call("/openapi.json");
  const fits = (schema, value, route) => {
    const whole = JSON.stringify({ ...schema, $defs: components.schemas });
    const checker = z.fromJSONSchema(JSON.parse(whole.replaceAll("#/components/schemas/", "#/$defs/")));
    expect(checker.safeParse(value).error?.issues, route).toBeUndefined();
  };
  const uncalled = new Set(
    Object.keys(paths).flatMap((path) => Object.keys(paths[path]).map((method) => `${method.toUpperCase()} ${path}`)),
  );
  async function call(route, values = {}, body?, headers = admin.headers) {
    const [method, path] = route.split(" ");
    const { requestBody, responses } = paths[path][method.toLowerCase()];
    if (body instanceof Object) fits(requestBody.content["application/json"].schema, body, route);
    const address = `${dashboard.url}/api/v1${path.replace(/\{(\w+)\}/g, (_, name) => values[name])}`;
    const answer = await fetch(address, { method, headers, body: JSON.stringify(body) });
    expect(answer.status in responses, `${route}: ${answer.status}`).toBe(!ONLY_REFUSED.includes(route));
    uncalled.delete(route);
    const { content } = responses[answer.status] ?? responses.default;
    const type = answer.headers.get("content-type")?.split(";")[0];
    if (content) expect(Object.keys(content), route).toContain(type);
    if (!content?.[type].schema) return answer.body?.cancel();
    const json = await answer.json();
    fits(content[type].schema, json, route);
    return json;
  }

  const attachment = await call("POST /attachments", {}, "A log.");
  await call("GET /attachments/{id}", attachment);
  const task = await call("POST /tasks", {}, { repo: "app", request: "Fix it.", attachments: [attachment.id] });
  await report(task.id, { type: "ask", questions: ["How?"] });
  await call("POST /tasks/{id}/answers", task, { answer: "Well." });
  await call("POST /tasks/{id}/comments", task, { text: "Soon." });
  await call("PUT /tasks/{id}/assignee", task, { assignee: null });
  await call("PATCH /tasks/{id}/schedule", task, { priority: 1, notBefore: "2099-01-01T00:00:00Z" });
  await report(task.id, { type: "stop", reason: { code: "agent.exit", message: "It left." } });
  await call("GET /tasks/{id}", task);
  await call("POST /tasks/{id}/actions", task, { action: "retry" });
  await call("POST /tasks/{id}/rotations", task, { mode: "recover" });
  await call("POST /tasks/{id}/follow-ups", task, { about: "check" });

  const id = await reviewed(admin.caller, "Multiply first");
  const { gate, diffSha, subjectSha, nonce } = await call("POST /tasks/{id}/cards", { id }, { gate: "acceptance" });
  await call("POST /tasks/{id}/decisions", { id }, { gate, diffSha, subjectSha, nonce, decision: "approve" });
  await call("GET /tasks/{id}/evidence/{name}", { id, name: "plan.md" });
  const reviewer = { authorization: `Bearer ${await createToken(admin.email, { scopes: ["review"] })}` };
  const params = { taskId: id, acceptorId: "outside" };
  await call("POST /rpc", {}, { jsonrpc: "2.0", id: 1, method: "create_acceptance", params }, reviewer);
  await call("GET /tasks/{id}", { id }, undefined, reviewer);

  const other = await call("POST /repositories", {}, { name: "other", path: "/nowhere" });
  await call("PATCH /repositories/{name}", { name: "app" }, { settings: { maxReworks: 1 } });
  await call("POST /repositories/{name}/baseline", { name: "app" });
  await call("DELETE /repositories/{name}", other);
  await call("POST /sample");
  const { runner } = await database();
  const gone = await runner.create({ data: { ...(await runner.findFirst()), name: "gone", seenAt: new Date(0) } });
  await call("DELETE /runners/{name}", gone);
  await call("POST /tokens", {}, { name: "CI", days: null });
  await call("DELETE /tokens/{id}", (await listTokens())[0]);
  await call(
    "DELETE /invitations/{id}",
    await call("POST /invitations", {}, { email: "a@example.com", role: "member" }),
  );
  await call("PATCH /people/{email}", viewer, { role: "member" });
  await call("POST /people/{email}/reset", viewer);
  await call("PUT /notifications/settings", {}, { email: false });
  // No worker runs here, so nothing is sent.
  const channel = await call("POST /channels", {}, { name: "Team", format: "slack", url: `${dashboard.url}/hook` });
  await call("POST /channels/{id}/test", channel);
  await call("DELETE /channels/{id}", channel);

  const values = { id, name: "app", sha: (await admin.evidence(id, "changes.json")).files[0].after.sha };
  for (const route of uncalled) if (/^(GET|HEAD) /.test(route)) await call(route, values);
  expect([...uncalled]).toEqual([]);
});
