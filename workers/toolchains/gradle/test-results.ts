import { type TestId, type TestResult, testId } from "@/lib/domain/proof/run";
import type { Invocation } from "./events";

const loadError =
  /^java\.lang\.(ClassNotFoundException|(NoClassDefFound|NoSuchMethod|NoSuchField|AbstractMethod|IncompatibleClassChange|IllegalAccess|UnsupportedClassVersion|Verify)Error)\b/;

/** Groups invocations, given in the order they ended, under their methods. */
export function testResults(invocations: Invocation[]): TestResult[] {
  const groups = new Map<TestId, { task: string; suite: string; name: string; all: Invocation[] }>();
  for (const invocation of invocations) {
    const test = { task: invocation.task, suite: invocation.suite, name: methodName(invocation.name) };
    const group = groups.get(testId(test)) ?? { ...test, all: [] };
    group.all.push(invocation);
    groups.set(testId(test), group);
  }
  return [...groups.values()].map(({ all, ...test }) => {
    const ran = all.filter(({ status }) => status !== "SKIPPED");
    const failed = ran.filter(({ status }) => status === "FAILURE");
    const durationMs = all.reduce((sum, invocation) => sum + invocation.durationMs, 0);
    return { ...test, status: statusOf(ran, failed), invocations: ran.length, durationMs, ...failureOf(failed) };
  });
}

/**
 * `adds()`, `adds(int, String[])[2]` and `adds[0: 1 + 1]` are all `adds`. A method's name cannot hold `[`, but in
 * Kotlin it can hold words in parentheses, which have a space before them where a signature has none.
 */
export function methodName(reported: string): string {
  const name = withoutHashes(reported);
  const invocation = /(?<=\S)\([^()]*\)\s*(\[.*)?$|\s*\[.*$/s;
  return name.replace(invocation, "") || name;
}

function withoutHashes(name: string): string {
  return name.replace(/\$\$Lambda[$/][\w/]*/g, () => "$$Lambda").replace(/(?<=[\w;])@[\da-f]{4,8}\b/g, "");
}

function statusOf(ran: Invocation[], failed: Invocation[]): TestResult["status"] {
  if (ran.length === 0) return "skipped";
  if (failed.length === 0) return "passed";
  // Two invocations may share a name, but only a retry runs in a later process.
  const lastProcess = ran.at(-1)?.process;
  const retried = new Set(ran.filter(({ process }) => process === lastProcess).map(({ name }) => withoutHashes(name)));
  const recovered = failed.every(({ process, name }) => process !== lastProcess && retried.has(withoutHashes(name)));
  return recovered ? "flaky" : "failed";
}

/** Several invocations may fail in different ways, and a predicted failure may be any of them. */
function failureOf(failed: Invocation[]): Pick<TestResult, "failure" | "unloadable"> {
  if (failed.length === 0) return {};
  const texts = failed.map(({ errors, stack }) => [errors.join("\nCaused by: "), ...stack].join("\n\tat "));
  const unloadable = failed.some(({ unstarted, errors }) => unstarted || errors.some((error) => loadError.test(error)));
  return { failure: [...new Set(texts)].slice(0, 5).join("\n\n"), ...(unloadable && { unloadable }) };
}
