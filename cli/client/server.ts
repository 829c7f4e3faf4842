import { Fault, type Reason } from "@/lib/domain/reasons";
import type { ServerOptions } from "./options";

const PATIENCE_MS = 60_000;

interface Call {
  query?: Record<string, string | number | undefined>;
  /** Makes it a POST. */
  body?: object;
  headers?: Record<string, string>;
}

/** A dashboard, reached through its API. Its refusals are thrown as the faults that they were there. */
export class Server {
  readonly origin: string;

  constructor(private readonly options: ServerOptions) {
    const url = URL.canParse(options.url) ? new URL(options.url) : null;
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw new Fault("input.url", `"${options.url}" is not an address such as http://127.0.0.1:4870.`);
    }
    this.origin = url.origin;
  }

  get authorization(): string {
    const token = this.options.token?.trim() ?? "";
    if (/^[!-~]+$/.test(token)) return `Bearer ${token}`;
    const where = `make one at ${this.origin}/tokens, or with "countersign token create"`;
    throw new Fault("auth.required", `Set COUNTERSIGN_TOKEN or --token to an API token; ${where}.`);
  }

  /** The same for the page and, below `/api/v1`, for the API. */
  pathOf(taskId: string): string {
    const id = taskId.trim().toUpperCase();
    if (/^TASK-[A-Z0-9-]+$/.test(id)) return `/tasks/${id}`;
    throw new Fault("input.task", `"${taskId}" is not a task's ID, such as TASK-7Q2M-K4XD.`);
  }

  pageOf(taskId: string): string {
    return this.origin + this.pathOf(taskId);
  }

  async json<Answer>(path: string, call?: Call): Promise<Answer> {
    const response = await this.send(path, call);
    return response.json().catch(() => this.notOurs(response));
  }

  async evidence(taskId: string, name: string, round?: string | number): Promise<Buffer> {
    if (!/^\w[\w.-]*$/.test(name)) throw new Fault("input.evidence", `"${name}" is not a name such as diff.patch.`);
    const response = await this.send(`${this.pathOf(taskId)}/evidence/${name}`, { query: { round } });
    return Buffer.from(await response.arrayBuffer().catch(({ message }: Error) => this.unreachable(message)));
  }

  private async send(path: string, { query = {}, body, headers }: Call = {}): Promise<Response> {
    const url = new URL(`/api/v1${path}`, this.origin);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: { Authorization: this.authorization, "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      // Following one would turn a POST into a GET.
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch(({ cause, message }: Error) => this.unreachable(cause instanceof Error ? cause.message : message));
    if (response.ok) return response;
    const refusal: Reason | undefined = (await response.json().catch(() => null))?.error;
    if (!refusal?.code) this.notOurs(response);
    throw new Fault(refusal.code, refusal.message);
  }

  private notOurs({ status, headers }: Response): never {
    const onward = headers.has("Location") ? `, pointing to ${headers.get("Location")}` : "";
    this.unreachable(`something else answered ${status}${onward}`);
  }

  private unreachable(cause: string): never {
    const fix = "start it, or give its address with --url or COUNTERSIGN_URL";
    throw new Fault(
      "setup.unreachable",
      `Countersign cannot be reached at ${this.origin}${cause && ` (${cause})`}; ${fix}.`,
    );
  }
}
