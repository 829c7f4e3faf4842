import { type TestResult, testId } from "@/lib/domain/proof/run";
import { methodName } from "../gradle/test-results";
import type { JUnitCase } from "./read";

/** Code that a test asked for while it ran, and that was not there. */
const LOAD_ERRORS = [
  /^(Caused by: )?java\.lang\.(ClassNotFoundException|(NoClassDefFound|NoSuchMethod|NoSuchField|AbstractMethod|IncompatibleClassChange|UnsupportedClassVersion|Verify)Error)\b/m,
  /^(E +)?(ModuleNotFoundError|ImportError|IndentationError):/m,
  /^.{0,60}(Cannot find (module|package) '|Failed to (load url|resolve import)|does not provide an export named)/,
];

/** Groups parameterised invocations under their test: any failure fails it. */
export function groupCases(cases: readonly JUnitCase[], task = ""): TestResult[] {
  const groups = new Map<string, { suite: string; name: string; all: JUnitCase[] }>();
  for (const one of cases) {
    const test = { suite: one.suite, name: isMethod(one) ? methodName(one.name) : one.name };
    const id = testId({ task, ...test });
    if (!groups.get(id)?.all.push(one)) groups.set(id, { ...test, all: [one] });
  }
  return [...groups.values()].map(({ all, ...test }) => ({
    task,
    ...test,
    status:
      (["failed", "flaky", "passed"] as const).find((status) => all.some((one) => one.status === status)) ?? "skipped",
    invocations: all.filter(({ status }) => status !== "skipped").length,
    durationMs: all.reduce((sum, { durationMs }) => sum + durationMs, 0),
    ...failureOf(all.filter(({ status }) => status === "failed")),
  }));
}

/** In a title, brackets are only text, and two titles that differ in them are two tests. */
function isMethod({ suite, name }: JUnitCase): boolean {
  return /^[\p{L}\p{N}_$.-]+$/u.test(suite) && !/\.[cm]?[jt]sx?$/.test(suite) && suite !== name;
}

function failureOf(failed: JUnitCase[]): Pick<TestResult, "failure" | "unloadable"> {
  if (failed.length === 0) return {};
  const unloadable = failed.some(
    ({ unrun, failure = "" }) => unrun || LOAD_ERRORS.some((error) => error.test(failure)),
  );
  const texts = [...new Set(failed.map(({ failure }) => failure))];
  return { failure: texts.slice(0, 5).join("\n\n"), ...(unloadable && { unloadable }) };
}
