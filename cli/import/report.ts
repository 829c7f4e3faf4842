import type { Imported } from "@/lib/commands/people/import-task";
import type { Proposal } from "@/lib/domain/contract/proposal";
import type { LeftOut } from "@/lib/domain/import/left-out";
import { count, listOf } from "@/lib/domain/text";
import { inert, print, printJson, table } from "../print/terminal";

export interface Report {
  repo: string;
  settings: Record<string, unknown>;
  /** Settings that were chosen here already, and differ. */
  kept: string[];
  tasks: (Imported & { file: string; id: string; proposal: Proposal })[];
  /** The IDs of contracts that were skipped. */
  landed: string[];
  leftOut: (LeftOut & { file: string })[];
  failures: { file: string; message: string }[];
}

const OUTCOMES = {
  imported: "imported",
  known: "imported before",
  changed: "imported before; later edits were not read in",
};

export function printReport(report: Report, json?: boolean): void {
  if (json) {
    printJson(report);
    return;
  }
  const { repo, settings, kept, tasks, landed, leftOut, failures } = report;
  const fields = new Map(leftOut.map(({ field, why }) => [`${field} ${why}`, [field, why]]));
  const added = tasks.filter(({ outcome }) => outcome === "imported").length;
  const parts = [
    section(`Settings of ${repo}:`, [
      ...Object.entries(settings).map(([name, value]) => [name, JSON.stringify(value)]),
      ...kept.map((name) => [name, "stays as it was chosen here"]),
    ]),
    section("Not carried over:", [...fields.values()]),
    section(
      "Tasks:",
      tasks.map(({ id, taskId, outcome, proposal }) => [id, taskId, OUTCOMES[outcome], proposal.title]),
    ),
    landed.length > 0 && `Skipped, since their work has landed (--all imports them): ${listOf(landed)}.`,
    `Imported ${count(added, "task")}.${added > 0 ? " The worker checks each, and puts its proposal in the queue." : ""}`,
  ];
  print(parts.filter(Boolean).join("\n\n"));
  for (const { file, message } of failures) {
    console.error(inert(`Not imported: ${message.startsWith(file) ? "" : `${file}: `}${message}`));
  }
}

function section(heading: string, rows: string[][]): string | false {
  return rows.length > 0 && `${heading}\n${table(rows.map((row) => ["", ...row]))}`;
}
