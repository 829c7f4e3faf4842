import { readFile } from "node:fs/promises";
import { print, printJson, table } from "@/cli/print/terminal";
import { parsePublicKeys } from "@/lib/attest/keys";
import { acceptancesOf } from "@/lib/attest/statement";
import { Fault } from "@/lib/domain/reasons";
import { count, listOf, oneLine } from "@/lib/domain/text";
import { NOTES_REF } from "@/workers/git/notes";
import { withClone } from "@/workers/verify/clone";
import { type Finding, type Report, verifyRange } from "@/workers/verify/verify";

interface Options {
  key: string;
  repo: string;
  require?: boolean;
  branch?: string;
  json?: boolean;
}

export async function verify(range: string, { key, repo, json, ...rules }: Options): Promise<void> {
  const pem = await readFile(key, "utf8").catch(({ code }: NodeJS.ErrnoException) => {
    throw new Fault("input.key", `${key} cannot be read (${code}); make it with "countersign key export".`);
  });
  const keys = parsePublicKeys(pem, key);
  const report = await withClone(repo, (clone) => verifyRange(clone, range, { keys, ...rules }));
  if (json) printJson(report);
  else print([table(report.findings.map(rowOf)), ...summaryOf(report)].join("\n").trim());

  const bad = report.findings.find((finding) => finding.status === "failed");
  if (!bad) return;
  const fetch = ` This clone has no records; run "git fetch origin ${NOTES_REF}:${NOTES_REF}".`;
  // Not thrown: exiting at once would cut a long list short in a pipe.
  console.error(`Commit ${bad.commit} does not verify: ${oneLine(bad.flaw, 500)}.${report.hasNotes ? "" : fetch}`);
  process.exitCode = 1;
}

function rowOf(finding: Finding): string[] {
  const row = (status: string, remark = ""): string[] => [
    finding.commit.slice(0, 10),
    status,
    oneLine(finding.title, 60) + (remark && ` (${remark})`),
  ];
  if (finding.status === "failed") return row("FAILED", finding.flaw);
  if (finding.status !== "verified") return row(finding.status === "merge" ? "clean merge" : "no record");
  const { predicate } = finding.statement;
  const people = acceptancesOf(predicate).map(({ by, passkey }) => by.email + (passkey ? " with a passkey" : ""));
  return row("verified", `${predicate.taskId}, accepted for ${predicate.targetBranch} by ${listOf(people, 10)}`);
}

function summaryOf({ findings, isShallow }: Report): string[] {
  if (findings.length === 0) return ["The range holds no commits."];
  const words = { verified: "verified", merge: "merged cleanly", unrecorded: "with no record", failed: "failed" };
  const tallies = Object.entries(words).flatMap(([status, word]) => {
    const { length } = findings.filter((finding) => finding.status === status);
    return length > 0 ? `${length.toLocaleString("en")} ${word}` : [];
  });
  const caveat = "This clone is shallow, so a replay of a change from before its history would not be seen.";
  return ["", `${count(findings.length, "commit")}: ${tallies.join(", ")}.`, ...(isShallow ? [caveat] : [])];
}
