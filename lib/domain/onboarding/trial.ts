import { breakageOf, firstLineOf, withStatus } from "../proof/inventory";
import { type Run, type TestId, testId } from "../proof/run";

const MOST_FAILURES = 1000;

/** A baseline that an admin asked for, before any task. A later request has another `id`, and takes over. */
export type Trial = { id: string } & Standing;
export type Standing = { state: "waiting" | "running" } | { state: "stopped"; message: string; detail?: string } | Ran;

export interface Ran {
  state: "ran";
  commit: string;
  /** Why it gave no usable results, as the end of a sentence. */
  breakage: string | null;
  /** The end of the output, if it broke. */
  output: string;
  counts: Record<"passed" | "failed" | "skipped" | "flaky", number>;
  failures: { id: TestId; firstLine: string }[];
  deniedHosts: string[];
  durationMs: number;
}

export function summarize(run: Run, commit: string): Ran {
  const breakage = breakageOf(run);
  const failed = withStatus(run, "failed").slice(0, MOST_FAILURES);
  return {
    state: "ran",
    commit,
    breakage,
    output: breakage ? run.output : "",
    counts: countsOf(run),
    failures: failed.map((test) => ({ id: testId(test), firstLine: firstLineOf(test) })),
    deniedHosts: run.deniedHosts,
    durationMs: run.durationMs,
  };
}

export function countsOf(run: Run): Ran["counts"] {
  const amount = (status: keyof Ran["counts"]): number => withStatus(run, status).length;
  return { passed: amount("passed"), failed: amount("failed"), skipped: amount("skipped"), flaky: amount("flaky") };
}

export function describeCounts(counts: Ran["counts"]): string {
  const some = Object.entries(counts).filter(([, amount]) => amount > 0);
  return some.map(([status, amount]) => `${amount.toLocaleString("en")} ${status}`).join(", ") || "No test ran";
}
