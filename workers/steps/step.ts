import { EventEmitter, once } from "node:events";
import { reportStep } from "@/lib/commands/runner/report-step";
import { type EvidenceName, evidenceFile, type Producer } from "@/lib/domain/evidence/evidence";
import { redact, redactAll } from "@/lib/domain/secrets/redact";
import type { Report } from "@/lib/domain/task/commands";
import type { Task } from "@/lib/domain/task/task";
import { jsonText } from "@/lib/domain/text";
import { ActivityLog } from "@/workers/runner/activity-log";
import { Clock } from "@/workers/runner/clock";
import { faultOf } from "@/workers/runner/faults";
import type { Runner } from "@/workers/runner/runner";

/** Evidence by name: text, or a value to keep as JSON. What is undefined is left out. */
export type Files = Partial<Record<EvidenceName, string | object>>;

/** One attempt at one state of a task, and its only way to change that task. Nothing gets past it unredacted. */
export class Step {
  secrets: readonly string[] = [];
  readonly log: ActivityLog;
  readonly clock = new Clock();
  private readonly attempt: number;
  private readonly reports = new EventEmitter();

  constructor(
    readonly runner: Runner,
    public task: Task,
    /** Aborts when the task is aborted, the worker stops or the step has ended. */
    readonly signal: AbortSignal,
  ) {
    this.attempt = task.attempt;
    this.log = new ActivityLog(task.id, () => this.secrets);
  }

  /** The task has gone on to another state, so this step has nothing more to say. */
  get isOver(): boolean {
    return this.task.attempt !== this.attempt;
  }

  async report(report: Report, evidence: Partial<Record<Producer, Files>> = {}): Promise<void> {
    const files = [];
    for (const [producer, named] of Object.entries(evidence)) {
      for (const [name, content] of Object.entries(named)) {
        if (content === undefined) continue;
        // One changed byte would void the record's signature. It holds names and hashes, and no free text.
        const text = name === "record.json" ? String(content) : await this.redacted(content);
        files.push(evidenceFile(producer as Producer, name as EvidenceName, text));
      }
    }
    const redacted = await redactAll(report, this.secrets);
    this.task = await reportStep({ id: this.task.id, attempt: this.attempt }, redacted, files);
    this.reports.emit("report");
  }

  private async redacted(content: string | object): Promise<string> {
    return typeof content === "string"
      ? redact(content, this.secrets)
      : jsonText(await redactAll(content, this.secrets));
  }

  /** Says on the task's page and in the queue why nothing is happening; null once it goes on. */
  async waitsFor(why: string | null): Promise<void> {
    if (why !== this.task.waiting) await this.report({ type: "wait", why });
  }

  /** Stops the task with what was thrown, unless the step was cancelled or has already moved the task on. */
  async fail(error: unknown): Promise<void> {
    if (this.isOver || this.signal.aborted) return;
    const { code, message, detail } = faultOf(error);
    await this.report({ type: "stop", reason: { code, message }, detail: detail?.slice(-20_000) });
  }

  /** Resolves once a report has ended the step or made `condition` true. */
  async until(condition: () => boolean): Promise<void> {
    while (!this.isOver && !condition()) await once(this.reports, "report", { signal: this.signal });
  }
}

/** For what the task's state implies, such as a contract while coding. */
export function implied<Value>(value: Value | null | undefined, name: string): Value {
  if (value === null || value === undefined) throw new Error(`The task has no ${name}.`);
  return value;
}
