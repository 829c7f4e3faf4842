import type { Run } from "@/lib/domain/proof/run";
import type { DeviceResults } from "./android/results";
import type { BuildEvent } from "./events";

type Failure = Extract<BuildEvent, { kind: "failed" }>;

/** `undefined` stands for a line of the report that could not be read. */
export function outcomeOf(
  exitCode: number | null,
  events: (BuildEvent | undefined)[],
  device: DeviceResults,
): Run["outcome"] {
  const failures = events.filter((event) => event?.kind === "failed");
  if (failures.some(isCompileError)) return "compile-error";
  if (device.fault || events.some((event) => event === undefined || event.kind === "died")) return "broken";
  const withFailedTests = new Set([
    ...events.flatMap((event) => (event?.kind === "test" && event.status === "FAILURE" ? [event.task] : [])),
    ...device.tests.flatMap(({ task, status }) => (status === "failed" ? [task] : [])),
  ]);
  const onlyTestsFailed = failures.every(
    ({ task, messages }) => withFailedTests.has(task) && messages.at(-1)?.startsWith("There were failing tests"),
  );
  return onlyTestsFailed && exitCode === (failures.length > 0 ? 1 : 0) ? "finished" : "broken";
}

/** A compile task also fails when a dependency cannot be downloaded, which is no fault of the code. */
function isCompileError({ task, messages }: Failure): boolean {
  return /:(compile|kapt|ksp)[^:]*$/.test(task) && !messages.some((message) => message.startsWith("Could not resolve"));
}
