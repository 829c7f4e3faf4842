"use client";

import { type ReactNode, useState } from "react";
import { Checkbox } from "@/app/_ui/field";
import type { EvidenceRef } from "@/lib/domain/evidence/evidence";
import type { RunReport } from "@/lib/domain/evidence/reports";
import type { TestId } from "@/lib/domain/proof/run";
import { Pager } from "../pager";
import { Pending } from "../pending";
import { loadJson, useLoaded } from "../use-loaded";
import { testRows } from "./rows";
import { TestLine } from "./test-line";

const PAGE = 50;

interface Props {
  taskId: string;
  columns: { name: string; ref: EvidenceRef }[];
  focused: TestId[];
}

/** It loads the runs itself, since a large suite would otherwise be sent with every rendering of the page. */
export function TestTable({ taskId, columns, focused }: Props): ReactNode {
  const [{ words, onlyNotable, start }, setView] = useState({ words: "", onlyNotable: false, start: 0 });
  const { value: rows, error } = useLoaded(columns.map(({ ref }) => ref.sha).join(), async () => {
    const runs = columns.map(async ({ name, ref }) => [name, (await loadJson<RunReport>(taskId, ref)).run] as const);
    return testRows(new Map(await Promise.all(runs)), focused);
  });
  if (!rows) return <Pending error={error} />;

  const wanted = words.trim().toLowerCase();
  const shown = rows.filter(({ id, notable }) => (notable || !onlyNotable) && id.toLowerCase().includes(wanted));
  const names = columns.map(({ name }) => name);
  return (
    <>
      <div className="panel">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 p-2">
          <input
            type="search"
            aria-label="Filter tests"
            placeholder="Filter tests"
            className="control flex-1 basis-56"
            value={words}
            onChange={({ target }) => setView({ words: target.value, onlyNotable, start: 0 })}
          />
          <div className="px-1">
            <Checkbox
              label="Only new, changed or failing"
              checked={onlyNotable}
              onChange={() => setView({ words, onlyNotable: !onlyNotable, start: 0 })}
            />
          </div>
        </div>
        <table aria-label="Tests across the runs" className="w-full table-fixed text-left text-xs/5">
          <thead className="border-t text-muted">
            <tr>
              <th className="px-3 py-1.5 font-semibold">Test</th>
              {names.map((name) => (
                <th key={name} className="w-12 font-semibold max-sm:text-center max-sm:text-[0.625rem]/3 sm:w-32">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          {shown.slice(start, start + PAGE).map((row) => (
            <TestLine key={row.id} row={row} names={names} />
          ))}
        </table>
        {shown.length === 0 && (
          <p className="border-t p-6 text-center text-muted">{rows.length > 0 ? "No test matches." : "No test ran."}</p>
        )}
      </div>
      <Pager
        noun="tests"
        start={start}
        size={PAGE}
        total={shown.length}
        onMove={(to) => setView({ words, onlyNotable, start: to })}
      />
    </>
  );
}
