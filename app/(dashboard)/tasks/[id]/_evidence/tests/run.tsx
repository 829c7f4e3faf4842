import type { ReactNode } from "react";
import { quote } from "shell-quote";
import { Badge } from "@/app/_ui/badge";
import { Fold } from "@/app/_ui/fold";
import { Hash } from "@/app/_ui/hash";
import { Fact } from "@/app/_ui/mark";
import { Notice } from "@/app/_ui/notice";
import { Output } from "@/app/_ui/output";
import type { RunReport } from "@/lib/domain/evidence/reports";
import { breakageOf, firstLineOf, shortName } from "@/lib/domain/proof/inventory";
import { type TestId, type TestResult, testId } from "@/lib/domain/proof/run";
import { count } from "@/lib/domain/text";
import { duration, tally } from "./tally";

const MOST_LISTED = 100;
const TONES = { passed: "good", failed: "bad", flaky: "warn", skipped: "neutral" } as const;

interface Props {
  name: string;
  meaning: string;
  report: RunReport;
  /** Shown even when they pass. */
  focused: TestId[];
  children?: ReactNode;
}

export function RunPanel({ name, meaning, report: { run, tree }, focused, children }: Props): ReactNode {
  const standsOut = (test: TestResult): boolean =>
    test.status === "failed" || test.status === "flaky" || focused.includes(testId(test));
  const [notable, rest] = [run.tests.filter(standsOut), run.tests.filter((test) => !standsOut(test))];
  const breakage = breakageOf(run);
  return (
    <section aria-label={name} className="panel min-w-0 divide-y">
      <header className="flex flex-wrap justify-between gap-x-4 px-4 py-2.5">
        <h3>
          <span className="font-semibold">{name}</span> <span className="text-muted">{meaning}</span>
        </h3>
        <p>
          {tally(run)} <span className="text-muted">in {duration(run.durationMs)}</span>
        </p>
      </header>
      <div className="space-y-3 p-4">
        {breakage && <Notice tone="bad" title={`The build ${breakage}.`} />}
        {children}
        {notable.length > 0 && <TestList tests={notable} />}
        {rest.length > 0 && (
          <Fold summary={count(rest.length, notable.length > 0 ? "other test" : "test")}>
            <TestList tests={rest} />
          </Fold>
        )}
        <Fold summary="Build output" open={breakage !== null}>
          <p className="text-muted">
            Of the tree <Hash value={tree} label="tree" />
          </p>
          <Output text={run.output} />
        </Fold>
        <Output text={`$ ${run.command.map((word) => (/^[\w:./=-]+$/.test(word) ? word : quote([word]))).join(" ")}`} />
      </div>
    </section>
  );
}

function TestList({ tests }: { tests: TestResult[] }): ReactNode {
  return (
    <ul className="space-y-1.5">
      {tests.slice(0, MOST_LISTED).map((test) => (
        <Fact key={testId(test)} tone={TONES[test.status]}>
          <p className="flex gap-2 text-xs/5">
            <code title={testId(test)} className="min-w-0 flex-1 wrap-anywhere">
              {shortName(test)}
              {test.invocations > 1 && ` ×${test.invocations}`}
            </code>
            {test.status === "passed" ? (
              <span className="sr-only">passed</span>
            ) : (
              <Badge tone={TONES[test.status]}>{test.status}</Badge>
            )}
            <span className="w-12 shrink-0 text-right text-muted">{duration(test.durationMs)}</span>
          </p>
          {test.failure && (
            <details>
              <summary className="font-mono text-xs/5 text-muted wrap-anywhere">{firstLineOf(test)}</summary>
              <Output text={test.failure} />
            </details>
          )}
        </Fact>
      ))}
      {tests.length > MOST_LISTED && (
        <li className="text-muted">The evidence holds {(tests.length - MOST_LISTED).toLocaleString("en")} more.</li>
      )}
    </ul>
  );
}
