import fc from "fast-check";
import { expect, test } from "vitest";
import { bindingOf } from "../approvals/binding";
import { SEED } from "../testing/examples";
import { ADMIN, apply, commandFor, moves, setups, startTask } from "../testing/walk";
import { STATE_NAMES, turnOf } from "./states";
import { actionsFor } from "./stops";

/** Plays the moves, and shows `observe` each command that was taken. */
function walk(setup, sequence, observe) {
  let task = startTask(setup);
  for (const move of sequence) {
    const command = commandFor(task, setup, move);
    const result = apply(task, command);
    if (!result) continue;
    observe({ before: task, command, ...result });
    task = result.task;
  }
  return task;
}

/** What an outsider would write down, from the commands that were taken alone. */
class Ledger {
  approved = {};
  accepted = new Map();

  note({ before, command }) {
    const { type } = command;
    if (type === "propose") Object.assign(this, { proposal: command.proposal, approved: {} });
    if (type === "draft") this.contract = command.contract;
    if (type === "open-session") this[command.role] = command.session.id;
    if (type === "seal" || type === "reseal") {
      Object.assign(this, { sealed: command.sealed, verdict: null, accepted: new Map() });
      this.gateStored =
        command.evidence.some(({ name }) => name === "gate.json") || this.gates?.has(command.sealed.diffSha);
      if (this.gateStored) this.gates = new Set([...(this.gates ?? []), command.sealed.diffSha]);
    }
    if (type === "judge") {
      this.verdict = { word: command.verdict.verdict, independent: this.reviewer && this.reviewer !== this.coder };
      this.accepted = new Map();
    }
    if (type === "comment" && before.state === "AWAITING_HUMAN")
      Object.assign(this, { verdict: null, accepted: new Map() });
    if (type !== "decide") return;
    const { by, input } = command;
    if (input.gate === "abort") return;
    expect(by).toMatchObject({ via: "session", role: expect.stringMatching(/approver|admin/) });
    expect(input).toMatchObject(bindingOf(before, input.gate));
    if (input.decision !== "approve") this.accepted = new Map();
    else if (input.gate === "acceptance") this.accepted.set(by.id, input.diffSha);
    else this.approved[input.gate] = { by, subject: this[input.gate] };
  }

  expectEarned(task, { profile, acceptance }) {
    expect(this.approved.proposal.subject).toEqual(task.proposal);
    if (profile !== "read") {
      expect(this.approved.contract.subject).toEqual(task.contract);
      expect(this.sealed.passed).toEqual(["guards", "red", "green", "old-tests"]);
      expect(this.gateStored).toBe(true);
    }
    if (profile === "risky") expect(this.approved.contract.by.role).toBe("admin");
    expect(this.verdict).toEqual({ word: expect.stringMatching(/pass|partial/), independent: true });
    expect([...this.accepted.values()]).toEqual(Array(acceptance.approvals).fill(this.sealed.diffSha));
    if (!acceptance.requesterMayAccept) expect([...this.accepted.keys()]).not.toContain("requester");
  }
}

test("no sequence of commands completes a task without its approvals, a passed gate and another session's verdict", () => {
  let completed = 0;
  const visited = new Set(["PLANNING"]);
  const property = fc.property(setups, moves, (setup, sequence) => {
    const ledger = new Ledger();
    const task = walk(setup, sequence, (taken) => {
      ledger.note(taken);
      for (const { to } of taken.events) visited.add(to);
      if (turnOf(taken.before.state) === "final") expect(taken.task.state).toBe(taken.before.state);
    });
    if (task.state !== "COMPLETED") return;
    completed++;
    ledger.expectEarned(task, setup);
  });
  fc.assert(property, { ...SEED, numRuns: 600 });
  // Otherwise the property would hold for want of trying.
  expect(completed).toBeGreaterThan(150);
  expect(STATE_NAMES.filter((state) => !visited.has(state))).toEqual([]);
});

test("every stop names its cause and has actions that work, and abort works until the commit is landing", () => {
  const property = fc.property(setups, moves, (setup, sequence) => {
    walk(setup, sequence, ({ task }) => {
      if (turnOf(task.state) === "final") return;
      const input = { gate: "abort", decision: "approve", ...bindingOf(task, "abort") };
      expect(apply(task, { type: "decide", by: ADMIN, input })?.task.state).toBe(task.landing ? undefined : "ABORTED");
      if (turnOf(task.state) !== "stopped") return;
      expect(task.stop.code).toMatch(/^\w+\.\w+$/);
      expect(actionsFor(task)).not.toEqual([]);
      for (const action of actionsFor(task)) {
        const { state } = apply(task, { type: "act", by: ADMIN, action, note: "Go on.", successorId: "TASK-B" }).task;
        expect(turnOf(state)).not.toBe("stopped");
        expect(["READY_FOR_REVIEW", "CHANGES_REQUESTED"]).not.toContain(state);
      }
    });
  });
  fc.assert(property, { ...SEED, numRuns: 200 });
});

test("a runner's command from an earlier attempt is never taken", () => {
  const property = fc.property(setups, moves, (setup, sequence) => {
    walk(setup, sequence, ({ before, command }) => expect(command.attempt ?? before.attempt).toBe(before.attempt));
  });
  fc.assert(property, { ...SEED, numRuns: 100 });
});
