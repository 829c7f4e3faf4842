import { bindingOf, sameBinding } from "@/lib/domain/approvals/binding";
import type { Decision } from "@/lib/domain/approvals/decision";
import { needsRedWaiver } from "@/lib/domain/approvals/gates";
import { currentEvidence } from "@/lib/domain/evidence/evidence";
import { hashOf } from "@/lib/domain/hash";
import type { Recorded } from "@/lib/domain/task/events";
import type { Task } from "@/lib/domain/task/task";
import { type Landing, PREDICATE_TYPE, STATEMENT_TYPE, type Statement } from "./statement";

/** The events that name an agent. The task keeps only each role's last, and an earlier coder wrote code too. */
export const AGENT_EVENTS: Recorded["type"][] = ["session-opened", "rotation-advanced"];

interface Facts extends Pick<Landing, "chain" | "signedAt"> {
  commit: string;
  tree: string;
  agentEvents: Recorded[];
}

/** What is signed when a task lands. */
export function describeLanding(task: Task, { commit, tree, agentEvents, chain, signedAt }: Facts): Statement {
  const { contract, verdict, sealed, base } = task;
  if (!contract || !verdict || !sealed || !base) throw new Error(`${task.id} has no reviewed work to sign for.`);
  return {
    _type: STATEMENT_TYPE,
    subject: [{ name: task.repository.name, digest: { gitCommit: commit, gitTree: tree } }],
    predicateType: PREDICATE_TYPE,
    predicate: {
      taskId: task.id,
      repository: task.repository.name,
      targetBranch: base.branch,
      ...bindingOf(task, "acceptance"),
      requester: task.requester,
      acceptance: contract.rules.acceptance,
      decisions: task.decisions.map((decision) => describeDecision(task, decision)),
      verdict: {
        result: verdict.verdict,
        criteria: verdict.criteria.map(({ result }) => result),
        openFindings: verdict.findings.filter(({ status }) => status === "open").map(({ severity }) => severity),
      },
      proof: { passed: sealed.passed, sandboxed: !task.unsandboxed },
      agents: agentsIn(agentEvents),
      evidence: Object.fromEntries(currentEvidence(task.evidence).map(({ name, sha }) => [name, sha])),
      chain,
      signedAt,
    },
  };
}

function describeDecision(task: Task, made: Decision): Landing["decisions"][number] {
  const { gate, decision, by, at, diffSha, subjectSha, passkey } = made;
  const stands =
    gate === "acceptance"
      ? task.acceptances.some((standing) => hashOf(standing) === hashOf(made))
      : decision === "approve" && sameBinding(made, bindingOf(task, gate));
  const waived = [...(made.waiveRed && needsRedWaiver(task, gate) ? ["red"] : []), ...Object.keys(made.waivers ?? {})];
  return { gate, decision, by, at, diffSha, subjectSha, stands, waived, passkey };
}

function agentsIn(events: Recorded[]): Landing["agents"] {
  const agents = events
    .flatMap((event) => {
      if (event.type === "session-opened") return { ...event.session, role: event.role };
      const successor = event.type === "rotation-advanced" && event.progress.successor;
      return successor ? { ...successor, role: "coder" } : [];
    })
    .map(({ role, agent, model, scripted }) => ({ role, agent, model, scripted }));
  return [...new Map(agents.map((agent) => [hashOf(agent), agent])).values()];
}
