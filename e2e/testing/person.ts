import { setTimeout as delay } from "node:timers/promises";
import { signInAt } from "../../lib/auth/testing/sign-in";
import { turnOf } from "../../lib/domain/task/states";

/** Someone who uses the public API, with the cookie of a signed-in browser. */
export class Person {
  constructor(
    readonly url: string,
    readonly email: string,
    readonly headers: Record<string, string>,
  ) {}

  static async signIn(url: string, fields: { email: string; password: string }) {
    const { cookie } = await signInAt(url, fields);
    return new Person(url, fields.email, { cookie, origin: url });
  }

  async send(path: string, body?: object, method = body ? "POST" : "GET") {
    const headers = { ...this.headers, "content-type": "application/json" };
    const response = await fetch(`${this.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, text, body: isJson ? JSON.parse(text) : null };
  }

  /** Throws unless it succeeds. */
  async call(path: string, body?: object) {
    const answer = await this.send(path, body);
    if (answer.status >= 300) throw new Error(`${path} answered ${answer.status}: ${answer.text}`);
    return answer.body;
  }

  async request(repo: string, request: string, more = {}): Promise<string> {
    return (await this.call("/tasks", { repo, request, ...more })).id;
  }

  card(id: string, gate: string) {
    return this.call(`/tasks/${id}/cards`, { gate });
  }

  decideOn({ taskId, gate, diffSha, subjectSha, nonce }, more = {}) {
    return this.send(`/tasks/${taskId}/decisions`, { gate, decision: "approve", diffSha, subjectSha, nonce, ...more });
  }

  /** Decides, and waits until the machines have done all that follows. */
  async decide(id: string, gate: string, more = {}) {
    const { status, text } = await this.decideOn(await this.card(id, gate), more);
    if (status !== 200) throw new Error(`The ${gate} decision answered ${status}: ${text}`);
    return this.settled(id);
  }

  requestChanges(id: string, gate: string, comment: string) {
    return this.decide(id, gate, { decision: "request_changes", comment });
  }

  async act(id: string, action: string, note?: string) {
    await this.call(`/tasks/${id}/actions`, { action, note });
    return this.settled(id);
  }

  /** The task, once it waits for a person or has ended. */
  settled(id: string) {
    return this.until(id, ({ state }) => turnOf(state) !== "machine");
  }

  async until(id: string, holds: (task) => unknown) {
    for (const deadline = Date.now() + 360_000; Date.now() < deadline; await delay(100)) {
      const task = await this.call(`/tasks/${id}`);
      if (await holds(task)) return task;
    }
    throw new Error(`${id} did not get there: ${(await this.send(`/tasks/${id}`)).text}\n${await this.activity(id)}`);
  }

  async evidence(id: string, name: string, round: number | string = "") {
    const { status, text } = await this.send(`/tasks/${id}/evidence/${name}?round=${round}`);
    if (status !== 200) throw new Error(`${name} answered ${status}: ${text}`);
    return name.endsWith(".json") ? JSON.parse(text) : text;
  }

  /** What was said and printed, with the prompts left out. */
  async activity(id: string, source?: string) {
    const { items } = await this.call(`/tasks/${id}/activity?after=0`);
    return items
      .flatMap(({ entries }) => entries)
      .filter((entry) => entry.kind !== "prompt" && (!source || entry.source === source))
      .map(({ kind, text }) => (kind === "tool" ? `${text}\n` : text))
      .join("");
  }

  async prompts(id: string, source: string): Promise<string[]> {
    const { items } = await this.call(`/tasks/${id}/activity?after=0`);
    return items
      .flatMap(({ entries }) => entries)
      .flatMap((entry) => (entry.kind === "prompt" && entry.source === source ? entry.text : []));
  }

  /** Activity is written in batches, a moment after it happens. */
  async heard(id: string, pattern: RegExp, source?: string) {
    for (const deadline = Date.now() + 120_000; ; await delay(100)) {
      const activity = await this.activity(id, source);
      if (pattern.test(activity)) return activity;
      if (Date.now() > deadline) throw new Error(`Nobody said ${pattern}:\n${activity}`);
    }
  }
}
