// Jest has no JUnit reporter of its own, and the project is not asked to install one.
import { writeFileSync } from "node:fs";
import { relative } from "node:path";
import { junitText, REPORT, type Reported } from "./junit-text";

interface FileResult {
  testFilePath: string;
  testExecError?: { message: string };
  failureMessage?: string | null;
  testResults: {
    ancestorTitles: string[];
    title: string;
    status: string;
    duration?: number | null;
    invocations?: number;
    failureMessages: string[];
  }[];
}

export default class JUnitReporter {
  onRunComplete(_contexts: unknown, { testResults }: { testResults: FileResult[] }): void {
    writeFileSync(REPORT, junitText(testResults.flatMap(testsIn)));
  }
}

function testsIn({ testFilePath, testExecError, failureMessage, testResults }: FileResult): Reported[] {
  const file = relative(process.cwd(), testFilePath);
  const tests = testResults.map((test) => ({
    file,
    titles: [...test.ancestorTitles, test.title],
    durationMs: test.duration ?? 0,
    result: resultOf(test),
  }));
  if (!testExecError) return tests;
  return [
    ...tests,
    { file, titles: [], result: { tag: "error", text: testExecError.message || (failureMessage ?? "") } },
  ];
}

function resultOf({ status, invocations = 1, failureMessages }: FileResult["testResults"][number]): Reported["result"] {
  if (status === "passed") return invocations > 1 ? { tag: "flakyFailure" } : undefined;
  if (status !== "failed") return { tag: "skipped" };
  const text = failureMessages.join("\n\n");
  // Jest lays a hook's failure on each test, and only the stack tells that the test itself never ran.
  return { tag: "failure", type: /\bat _callCircusHook\b/.test(text) ? "hookFailed" : "", text };
}
