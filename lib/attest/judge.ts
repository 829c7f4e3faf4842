import type { KeyObject } from "node:crypto";
import { listOf } from "@/lib/domain/text";
import { approvalFlaw } from "./approvals";
import { approverOf, type Claims } from "./claims";
import type { SignedRecord } from "./envelope";
import { acceptancesOf, commitOf, type Landing, type Statement } from "./statement";

/** A commit that names a task. */
export interface Claimant {
  id: string;
  tree: string;
  claims: Claims;
  /** Measured, against its first parent. */
  diffSha: string;
}

export interface Trust {
  keys: readonly KeyObject[];
  /** The target branch that a record must name. */
  branch?: string;
}

export type Judgement = { statement: Statement } | { flaw: string };

/** `records` are all that claim to be of the commit's task. One that holds is enough: anyone can add a note. */
export async function judgeCommit(commit: Claimant, records: SignedRecord[], trust: Trust): Promise<Judgement> {
  const { taskIds } = commit.claims;
  if (taskIds.length > 1) return { flaw: `it joins ${listOf(taskIds)}, and nobody accepted their combined diff` };
  if (records.length === 0) return { flaw: `it names ${taskIds[0]}, and no note holds a record of that task` };
  let flaw = `the record of ${taskIds[0]} is not signed by a key in the key file, or was altered`;
  for (const { statement } of records.filter((record) => record.isSignedBy(trust.keys))) {
    const { predicate } = statement;
    const found =
      contentFlaw(commit, statement) ??
      branchFlaw(predicate, trust) ??
      trailerFlaw(commit.claims, predicate) ??
      (await approvalFlaw(predicate));
    if (!found) return { statement };
    flaw = found;
  }
  return { flaw };
}

function contentFlaw({ id, tree, diffSha }: Claimant, statement: Statement): string | null {
  const { predicate, subject } = statement;
  if (diffSha !== predicate.diffSha) {
    return `its diff SHA is ${diffSha.slice(0, 10)}, but ${predicate.diffSha.slice(0, 10)} was accepted for ${predicate.taskId}`;
  }
  return id === commitOf(statement) && tree !== subject[0].digest.gitTree ? "its record names another tree" : null;
}

function branchFlaw({ targetBranch }: Landing, { branch = targetBranch }: Trust): string | null {
  return branch === targetBranch ? null : `it was accepted for the branch ${targetBranch}, not ${branch}`;
}

function trailerFlaw({ diffShas, approvers }: Claims, landing: Landing): string | null {
  if (diffShas.some((claimed) => claimed !== landing.diffSha)) return "its Diff-SHA line is not the one in its record";
  const accepted = acceptancesOf(landing).map(({ by }) => approverOf(by));
  const added = approvers.filter((approver) => !accepted.includes(approver));
  if (added.length > 0) return `it says "Approved-by: ${added[0]}", but was accepted by ${listOf(accepted)}`;
  const dropped = accepted.filter((approver) => !approvers.includes(approver));
  return dropped.length > 0 ? `its Approved-by lines leave out ${listOf(dropped)}` : null;
}
