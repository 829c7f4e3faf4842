import { pipeline } from "node:stream/promises";
import { print } from "@/cli/print/terminal";
import { readRecords } from "@/lib/attest/envelope";
import { Fault } from "@/lib/domain/reasons";
import { count } from "@/lib/domain/text";
import { checkChains } from "@/lib/queries/audit/check";
import { exportAudit, type Format } from "@/lib/queries/audit/export";
import { NOTES_REF } from "@/workers/git/notes";
import { withClone } from "@/workers/verify/clone";

export async function exportLog({ format }: { format: Format }): Promise<void> {
  await pipeline(exportAudit(format), process.stdout).catch((error: NodeJS.ErrnoException) => {
    // Whoever reads may have seen enough, as `head` does.
    if (error.code !== "EPIPE") throw error;
  });
}

export async function check({ repo }: { repo?: string }): Promise<void> {
  const notes = repo === undefined ? undefined : await withClone(repo, (clone) => clone.notes());
  if (notes?.size === 0) throw new Fault("input.repository", `${repo} has no records; fetch ${NOTES_REF} there.`);
  const { tasks, events, records, problems } = await checkChains([...(notes?.values() ?? [])].flatMap(readRecords));
  for (const { taskId, problem } of problems) print(`${taskId}: ${problem}`);
  const checked = `${count(tasks, "task")}, ${count(events, "event")} and ${count(records, "signed record")}`;
  print(`Checked ${checked}: ${problems.length > 0 ? `${count(problems.length, "task")} altered` : "all agree"}.`);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
