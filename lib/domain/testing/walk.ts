// Random commands from every kind of actor, for the property tests of `decide`.
import fc from "fast-check";
import { bindingOf } from "../approvals/binding";
import { openGate, waiversNeeded } from "../approvals/gates";
import { deriveContract } from "../contract/contract";
import { OWNERS } from "../evidence/evidence";
import { refusal } from "../reasons";
import { stepsOf } from "../review/finalizer";
import { verdictSchema } from "../review/verdict";
import { decide } from "../task/decide";
import { evolve, newTask } from "../task/evolve";
import { actionsFor } from "../task/stops";
import { proposal, settings } from "./examples";
import { EVIDENCE, expectedType } from "./expected";

const AT = "2027-01-01T00:00:00.000Z";
const person = (id, role, via = "session") => ({ id, name: id, email: `${id}@example.com`, role, via });
export const ADMIN = person("admin", "admin");
const REQUESTER = person("requester", "approver");
const TRUSTED = [ADMIN, person("approver", "approver"), REQUESTER];
const EVERYONE = [
  ...TRUSTED,
  person("member", "member"),
  person("viewer", "viewer"),
  person("admin", "admin", "token"),
];

const DESTINATION = { remote: "origin", url: "there", branch: "countersign/TASK-A", target: "main" };
const PROPOSALS = ["One", "Two"].map((title) => proposal({ title }));

const TYPES = [
  ...[
    "answer",
    "comment",
    "rotate",
    "advance-rotation",
    "decide",
    "act",
    "report-damage",
    "open-session",
    "ask",
    "propose",
    "draft",
    "start",
    "prepare",
  ],
  ...["schedule", "wait", "check-receipt", "follow-up"],
  ...["redirect", "begin-push", "push", "observe", "publish", "merge", "close-unmerged"],
  ...["record-red", "refuse-work", "seal", "judge", "finalize", "reseal", "begin-landing", "land", "stop", "attach"],
];

export const setups = fc.record({
  profile: fc.constantFrom("edit", "edit", "risky", "read"),
  landing: fc.constantFrom("local", "branch"),
  outside: fc.record({ receipt: fc.boolean(), review: fc.constant(false) }),
  acceptance: fc.record({ approvals: fc.integer({ min: 1, max: 2 }), requesterMayAccept: fc.boolean() }),
});

/**
 * Pure chance would never get far, so most moves are what the state calls for, and most of their parts are sound.
 * Each of `flaws` spoils one part when it is 0.
 */
export const moves = fc.array(
  fc.record({
    stray: fc.noBias(fc.nat(TYPES.length * 5)).map((index) => TYPES[index]),
    flaws: fc.noBias(fc.array(fc.nat(11), { minLength: 4, maxLength: 4 })),
    pick: fc.noBias(fc.nat(1000)),
  }),
  { minLength: 60, maxLength: 120 },
);

export function startTask({ profile }) {
  const repository = { id: "r", name: "r" };
  return newTask(
    {
      id: "TASK-A",
      repository,
      requester: REQUESTER,
      request: "Fix it.",
      profile,
      agents: {},
      dependsOn: [],
      priority: 0,
      notBefore: null,
      predecessor: null,
    },
    AT,
  );
}

/** The task after the command, and the events; null if it was refused. */
export function apply(task, command) {
  const events = decide(task, command, AT);
  return Array.isArray(events)
    ? { events, task: events.reduce((now, event) => evolve(now, { ...event, at: AT }), task) }
    : null;
}

export function commandFor(task, { profile: _, ...rules }, { stray, flaws, pick }) {
  const type = stray ?? expectedType(task, pick);
  const [first, second, third, fourth] = flaws.map((flaw) => flaw === 0);
  const choose = (items) => items[pick % items.length];
  const by = choose(first ? EVERYONE : TRUSTED);
  const terms = deriveContract(task, PROPOSALS[pick % 2], settings(rules));
  const base = { branch: "main", commit: "c", tree: "t" };
  const preparation = { base, startTree: "s", knownFailures: [] };
  const passed = stepsOf(terms).slice(second ? 1 : 0);
  const sealed = { tree: "t", diffSha: `diff-${pick % 3}`, fileCount: 1, passed, concerns: [] };
  const stored = (names) => names.map((name) => ({ name, producer: OWNERS[name], sha: `${name}-${pick}`, size: 1 }));
  const evidence = stored(EVIDENCE[type] ?? []).slice(third ? 1 : 0);
  const diffSha = first ? `other-${pick}` : task.sealed?.diffSha;
  const runner = { type, attempt: task.attempt - Number(fourth), evidence, sandboxed: true };

  switch (type) {
    case "answer":
      return { type, by, text: "Yes." };
    case "comment":
      return { type, by, text: "Approved.", finding: { id: "F1", stance: "dispute" } };
    case "rotate":
      return { type, by, mode: choose(["execute", "recover", "audit"]), id: `rotation-${pick}` };
    case "advance-rotation":
      return { ...runner, progress: { step: pick % 8, successor: { id: `successor-${pick % 2}` } } };
    case "schedule":
      return { type, by, change: choose([{ priority: pick }, { dependsOn: ["TASK-C"] }, { notBefore: AT }]) };
    case "follow-up":
      return { type, by, about: choose(["lint", "unknown"]), taskId: "TASK-B" };
    case "wait":
      return { ...runner, why: first ? null : "Waiting." };
    case "check-receipt":
      return { ...runner, checker: "checker", approved: !second, reason: "Read.", diffSha };
    case "report-damage":
      return { type, by, damaged: ["gate.json"] };
    case "act":
      return {
        type,
        by,
        action: second ? choose(["retry", "grant", "revise", "redo", "resume_review"]) : actionsFor(task)[0],
        note: "Go.",
        successorId: "TASK-B",
      };
    case "decide": {
      const gate =
        (stray || task.publication) && second
          ? choose(["proposal", "contract", "acceptance", "abort", "publish"])
          : (openGate(task) ?? "acceptance");
      const binding = { ...bindingOf(task, gate), ...(third && { [choose(["diffSha", "subjectSha"])]: "other" }) };
      const waivers = Object.fromEntries(waiversNeeded(task).map(({ id }) => [id, "Fine."]));
      const input = { gate, ...binding, decision: fourth ? "request_changes" : "approve", comment: "Well.", waivers };
      return { type, by, input, successorId: "TASK-B" };
    }
    case "open-session": {
      const role = { CODING: "coder", REVIEWING: "reviewer" }[task.state] ?? "planner";
      return { ...runner, role, session: { id: first ? "coder" : role === "reviewer" ? `reviewer-${pick}` : role } };
    }
    case "judge": {
      const criteria = [1, 2].map((index) => ({ index, result: first ? choose(["unmet", "unverified"]) : "met" }));
      const verdict = second ? choose(["partial", "fail", "blocked", "escalate"]) : "pass";
      return {
        ...runner,
        verdict: verdictSchema.parse({
          verdict,
          summary: "Judged.",
          criteria,
          findings: [{ id: "F1", severity: "P3", title: "Taste" }],
        }),
      };
    }
    default:
      return {
        ...runner,
        ...preparation,
        questions: ["Why?"],
        proposal: PROPOSALS[pick % 2],
        matches: [],
        contract: terms,
        diffSha: type === "draft" ? `planning-${pick}` : diffSha,
        red: { tree: "r", startTree: "s", expectedFailure: "x", tests: [] },
        refusals: [refusal("green.failed", "Failed.", "Fix it.")],
        output: "",
        sealed,
        receiptGaps: first ? ["No summary."] : [],
        damaged: first ? ["gate.json"] : [],
        commit: "landed",
        destination: (rules.landing === "branch") !== second ? DESTINATION : undefined,
        url: `elsewhere-${pick % 2}`,
        pullRequest: { checks: [{ id: "lint", name: "lint", result: "failed" }], comments: [] },
        reason: { code: "setup.sandbox", message: "Stopped." },
      };
  }
}
