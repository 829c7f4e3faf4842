import type { ReactNode } from "react";
import { quote } from "shell-quote";
import { Fold } from "@/app/_ui/fold";
import { Hash } from "@/app/_ui/hash";
import { Notice } from "@/app/_ui/notice";
import { Output } from "@/app/_ui/output";
import type { RunReport } from "@/lib/domain/evidence/reports";
import { breakageOf } from "@/lib/domain/proof/inventory";
import { duration } from "../amounts";
import { tally } from "./tally";

interface Props {
  name: string;
  meaning: string;
  report: RunReport;
  children?: ReactNode;
}

export function RunPanel({ name, meaning, report: { run, tree }, children }: Props): ReactNode {
  const breakage = breakageOf(run);
  const command = run.command.map((word) => (/^[\w:./=-]+$/.test(word) ? word : quote([word]))).join(" ");
  return (
    <section aria-label={name} className="panel min-w-0 space-y-2 p-3 sm:px-4">
      <header className="flex flex-wrap justify-between gap-x-4">
        <h2>
          <span className="font-semibold">{name}</span> <span className="text-muted">{meaning}</span>
        </h2>
        <p>
          {tally(run)} <span className="text-muted">in {duration(run.durationMs)}</span>
        </p>
      </header>
      {breakage && <Notice tone="bad" title={`The build ${breakage}.`} />}
      <pre className="output max-h-none py-1.5 select-all">{command}</pre>
      {children}
      <Fold summary={<span className="text-muted">Build output</span>} open={breakage !== null}>
        <p className="text-muted">
          Of the tree <Hash value={tree} label="tree" />
        </p>
        <Output text={run.output} />
      </Fold>
    </section>
  );
}
