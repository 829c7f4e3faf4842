import { appendActivity } from "@/lib/commands/runner/append-activity";
import type { Activity, ActivityEntry } from "@/lib/domain/activity";
import { redactAll, settledLength } from "@/lib/domain/secrets/redact";

const BATCH_MS = 150;
const LONGEST_HELD = 64_000;
/** For one step. Past it, output is dropped; the evidence does not depend on it. */
const MOST_CHARACTERS = 50_000_000;

/** Writes a step's live output in redacted batches, off the path of its decisions. */
export class ActivityLog {
  private ready: ActivityEntry[] = [];
  /** For each source, the text that cannot be redacted yet, because a secret in it may be only half there. */
  private readonly held = new Map<string, ActivityEntry>();
  private timer: NodeJS.Timeout | undefined;
  private written: Promise<void> = Promise.resolve();
  private characters = 0;

  constructor(
    private readonly taskId: string,
    private readonly secrets: () => readonly string[],
  ) {}

  add(source: ActivityEntry["source"], { kind, text }: Activity): void {
    if (this.characters > MOST_CHARACTERS) return;
    this.characters += text.length;
    const at = new Date().toISOString();
    const before = this.held.get(source);
    const joins = before?.kind === kind;
    if (before && !joins) this.push(before);
    const all = joins ? before.text + text : text;
    const whole = kind === "tool" || kind === "prompt";
    const settled = whole ? all.length : settledLength(all) || longRun(all);
    this.push({ source, kind, at, text: all.slice(0, settled) });
    this.held.set(source, { source, kind, at, text: all.slice(settled) });
    if (this.characters > MOST_CHARACTERS) {
      this.push({ source, kind: "tool", at, text: "This step has printed 50 MB; the rest is not kept." });
    }
  }

  /** For when the sources have finished: writes what was held back too. */
  async flush(): Promise<void> {
    for (const entry of this.held.values()) this.push(entry);
    this.held.clear();
    this.write();
    await this.written;
  }

  private push(entry: ActivityEntry): void {
    if (!entry.text) return;
    const last = this.ready.at(-1);
    const streams = entry.kind !== "tool" && entry.kind !== "prompt";
    if (streams && last?.source === entry.source && last.kind === entry.kind) last.text += entry.text;
    else this.ready.push(entry);
    this.timer ??= setTimeout(() => this.write(), BATCH_MS);
  }

  private write(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const entries = this.ready;
    this.ready = [];
    if (entries.length === 0) return;
    this.written = this.written
      .then(async () => appendActivity(this.taskId, await redactAll(entries, this.secrets())))
      .catch(console.error);
  }
}

/** A line with no end is let go at its last space, or else whole. */
function longRun(text: string): number {
  return text.length > LONGEST_HELD ? text.lastIndexOf(" ") + 1 || text.length : 0;
}
