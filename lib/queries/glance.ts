import { waiversNeeded } from "@/lib/domain/approvals/gates";
import { findEvidence } from "@/lib/domain/evidence/evidence";
import type { ChangesReport } from "@/lib/domain/evidence/reports";
import type { State } from "@/lib/domain/task/states";
import type { Task } from "@/lib/domain/task/task";
import { count } from "@/lib/domain/text";
import { getBlob } from "@/lib/store/blobs";
import { database } from "@/lib/store/database";

const ASKS: Partial<Record<State, string>> = {
  NEEDS_INPUT: "Answer the planner",
  PROPOSAL_REVIEW: "Approve the proposal",
  CONTRACT_REVIEW: "Approve the contract",
  AWAITING_HUMAN: "Accept the result",
};

/** Null for a stop, whose reason says more. */
export function askOf({ state, publication }: Task): string | null {
  if (publication?.stage === "unpublished") return "Publish the commit";
  return ASKS[state] ?? null;
}

/** Planning files aside. Lines cost a read of the evidence, so they are counted only where someone is to weigh them. */
export async function sizeOf(
  { profile, sealed, proposal, evidence }: Task,
  withLines: boolean,
): Promise<string | null> {
  if (profile === "read" || !proposal) return null;
  if (!sealed) return `up to ${count(proposal.maxChangedFiles, "file")}`;
  const ref = withLines && findEvidence(evidence, "changes.json");
  const bytes = ref && (await getBlob(await database(), ref.sha));
  if (!bytes) return count(sealed.fileCount, "file");
  const files = (JSON.parse(bytes.toString()) as ChangesReport).files.filter(({ kind }) => kind !== "planning");
  const sum = (key: "added" | "removed"): number => files.reduce((lines, file) => lines + file[key], 0);
  return `${count(sealed.fileCount, "file")}, +${sum("added")} −${sum("removed")}`;
}

/** What calls for a closer look, in a word or two each. The card has the whole of it. */
export function risksOf(task: Task): string[] {
  const { proposal, findings, state, publication } = task;
  const failed = publication?.pullRequest?.checks.filter(({ result }) => result === "failed").length ?? 0;
  const open = findings.filter(({ status, severity }) => status === "open" && severity !== "P3");
  const waivers = state === "AWAITING_HUMAN" ? waiversNeeded(task).length : 0;
  return [
    proposal?.testPolicy === "not-required" && "No RED",
    proposal?.changesTests.length && "Changes old tests",
    failed > 0 && count(failed, "failed check"),
    waivers > 0 && `Needs ${count(waivers, "waiver")}`,
    open.length > 0 && `Open ${open.map(({ severity }) => severity).sort()[0]} finding`,
  ].filter((risk) => typeof risk === "string");
}
