import type { ReactNode } from "react";
import { revealName } from "@/app/_ui/invisible";
import { Mark } from "@/app/_ui/mark";
import { firstLineOf, shortName } from "@/lib/domain/proof/inventory";
import type { TestResult } from "@/lib/domain/proof/run";
import { duration } from "../amounts";
import type { TestRow } from "./rows";

const TONES = { passed: "good", failed: "bad", flaky: "warn", skipped: "neutral" } as const;

/** A test's results, and under them each of its failures. */
export function TestLine({ row: { id, test, results }, names }: { row: TestRow; names: string[] }): ReactNode {
  const named = names.map((name, at) => ({ name, result: results[at] }));
  return (
    <tbody className="border-t align-top">
      <tr>
        <th scope="row" title={id} className="px-3 py-1.5 font-mono font-normal wrap-anywhere">
          {revealName(shortName(test))} {test.task !== ":test" && <span className="text-muted">{test.task}</span>}
        </th>
        {named.map(({ name, result }) => (
          <td key={name} className="py-1.5 max-sm:text-center">
            <Result result={result} />
          </td>
        ))}
      </tr>
      {named.map(
        ({ name, result }) =>
          result?.failure && (
            <tr key={name}>
              <td colSpan={names.length + 1} className="px-3 pb-2">
                <details>
                  <summary className="text-muted wrap-anywhere">
                    <span className="font-semibold">{name}:</span>{" "}
                    <span className="font-mono">{firstLineOf(result)}</span>
                  </summary>
                  <pre className="output mt-1 max-h-none">{result.failure}</pre>
                </details>
              </td>
            </tr>
          ),
      )}
    </tbody>
  );
}

function Result({ result }: { result?: TestResult }): ReactNode {
  if (!result) {
    return (
      <span className="px-1 text-muted">
        –<span className="sr-only">not run</span>
      </span>
    );
  }
  const { status, durationMs, invocations } = result;
  return (
    <span className="flex flex-wrap gap-x-1.5 max-sm:flex-col max-sm:items-center">
      <Mark tone={TONES[status]} />
      <span className={status === "passed" ? "sr-only" : "max-sm:sr-only"}>{status}</span>
      <span className="text-muted tabular-nums max-sm:text-[0.625rem]">
        {duration(durationMs)}
        {invocations > 1 && ` ×${invocations}`}
      </span>
    </span>
  );
}
