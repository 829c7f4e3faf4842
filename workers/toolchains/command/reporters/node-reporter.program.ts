// Node's own JUnit reporter does not say which file a test is in, nor why a file failed.
import { relative, resolve } from "node:path";
import type { TestEvent } from "node:test/reporters";
import { fileURLToPath } from "node:url";
import { junitText, type Reported } from "./junit-text";

type Ended = Extract<TestEvent, { type: "test:pass" | "test:fail" }>;
type Failure = Error & { failureType?: string; exitCode?: number };

export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const tests: Reported[] = [];
  const titles: string[] = [];
  const complaints = new Map<string, string>();
  for await (const event of events) {
    if (event.type === "test:start") titles.splice(event.data.nesting, titles.length, event.data.name);
    if (event.type === "test:stderr") {
      const file = pathOf(event.data.file);
      complaints.set(file, `${complaints.get(file) ?? ""}${event.data.message}`.slice(-4000));
    }
    if (event.type !== "test:pass" && event.type !== "test:fail") continue;
    const { name, nesting, details } = event.data;
    const file = pathOf(event.data.file);
    const error = "error" in details ? (details.error as Failure) : undefined;
    if (nesting === 0 && resolve(name) === resolve(file)) {
      // A file that does not load ends with 1 before any test.
      const died = error?.exitCode !== 1 || tests.some((test) => test.file === file);
      const text = complaints.get(file)?.trim() || "Its process ended before its tests had finished.";
      if (error) tests.push({ file, titles: [], result: { tag: "error", type: died ? "ProcessDied" : "", text } });
    } else if (details.type !== "suite" || (error && error.failureType !== "subtestsFailed")) {
      const result = resultOf(event, error);
      tests.push({ file, titles: [...titles.slice(0, nesting), name], durationMs: details.duration_ms, result });
    }
  }
  yield junitText(tests);
}

function resultOf({ data }: Ended, error?: Failure): Reported["result"] {
  if ([data.skip, data.todo].some((mark) => mark !== undefined && mark !== false)) return { tag: "skipped" };
  if (!error) return undefined;
  const cause: Partial<Error> = error.cause instanceof Object ? error.cause : error;
  const text = cause.stack?.includes(cause.message ?? "") ? cause.stack : (cause.message ?? error.message);
  return { tag: "failure", type: error.failureType === "testCodeFailure" ? "" : error.failureType, text };
}

function pathOf(file = ""): string {
  return relative(process.cwd(), file.startsWith("file:") ? fileURLToPath(file) : file);
}
