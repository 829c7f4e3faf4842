import { generateKeyPairSync } from "node:crypto";
import { PREDICATE_TYPE, STATEMENT_TYPE } from "../statement";

export const KEY = generateKeyPairSync("ed25519");
export const APPROVER = { id: "approver", name: "Approver", email: "approver@example.com" };
const AT = "2027-01-01T00:00:00.000Z";

/** A sound statement of one acceptance. */
export function statement({ commit = "c", tree = "t", taskId = "TASK-A", diffSha = "d" } = {}) {
  const approval = { decision: "approve", by: APPROVER, at: AT, diffSha, subjectSha: "s", stands: true, waived: [] };
  return {
    _type: STATEMENT_TYPE,
    subject: [{ name: "app", digest: { gitCommit: commit, gitTree: tree } }],
    predicateType: PREDICATE_TYPE,
    predicate: {
      taskId,
      repository: "app",
      targetBranch: "main",
      diffSha,
      subjectSha: "s",
      requester: APPROVER,
      acceptance: { approvals: 1, requesterMayAccept: true, passkey: false },
      decisions: ["proposal", "contract", "acceptance"].map((gate) => ({ gate, ...approval })),
      verdict: { result: "pass", criteria: ["met"], openFindings: [] },
      proof: { passed: ["guards", "red", "green", "old-tests"], sandboxed: true },
      agents: [],
      evidence: {},
      chain: { version: 1, hash: "h" },
      signedAt: AT,
    },
  };
}
