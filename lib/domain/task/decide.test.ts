import fc from "fast-check";
import { expect, test } from "vitest";
import { bindingOf } from "../approvals/binding";
import { STAGES } from "../publication/publication";
import { SEED } from "../testing/examples";
import { ADMIN, apply, commandFor, moves, setups, startTask } from "../testing/walk";
import { phaseOf } from "./phase";
import { standingOf } from "./standing";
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
    if (type === "check-receipt" && command.approved) this.receiptPassed = command.diffSha;
    if (type === "seal") this.receiptPassed = null;
    if (type === "reseal") this.receiptPassed = command.sealed.diffSha;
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

  expectEarned(task, { profile, acceptance, outside }) {
    if (outside.receipt) expect(this.receiptPassed).toBe(this.sealed.diffSha);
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

test("nothing is published without a person's decision on that diff and that place, and dependents wait for the merge", () => {
  const reached = new Set();
  let pushes = 0;
  const onBranch = setups.map((setup) => ({ ...setup, profile: "edit", landing: "branch" }));
  const property = fc.property(onBranch, moves, (setup, sequence) => {
    let [accepted, approved, url, merged] = [null, null, null, false];
    walk(setup, sequence, ({ before, command, task }) => {
      const { type, by, input } = command;
      if (type === "land") url = command.destination.url;
      if (type === "redirect") [url, approved] = [command.url, null];
      if (type === "merge") merged = true;
      if (input?.gate === "acceptance") accepted = input.diffSha;
      if (input?.gate === "publish") {
        expect(by).toMatchObject({ via: "session", role: expect.stringMatching(/approver|admin/) });
        expect(input).toMatchObject({ decision: "approve", diffSha: accepted });
        approved = { diffSha: input.diffSha, url };
      }
      if (["begin-push", "push", "observe", "publish", "merge"].includes(type)) {
        expect(approved).toEqual({
          diffSha: command.type === "begin-push" ? command.diffSha : accepted,
          url: task.publication.destination.url,
        });
        pushes++;
      }
      if (before.commit) expect(task).toMatchObject({ state: "COMPLETED", commit: before.commit });
      expect(standingOf(task) === "landed").toBe(merged);
      reached.add(task.publication?.stage);
    });
  });
  fc.assert(property, { ...SEED, numRuns: 200 });
  expect(pushes).toBeGreaterThan(300);
  expect(Object.keys(STAGES).filter((stage) => !reached.has(stage))).toEqual([]);
});

test("a publish card is void once the remote has another address", () => {
  const destination = { remote: "origin", url: "there", branch: "countersign/TASK-A", target: "main" };
  const at = (url) => bindingOf({ ...startTask({}), publication: { destination: { ...destination, url } } }, "publish");
  expect(at("there").subjectSha).not.toBe(at("elsewhere").subjectSha);
});

test("every stop names its cause and has actions that work, and abort works unless the commit is landing or being pushed", () => {
  const property = fc.property(setups, moves, (setup, sequence) => {
    walk(setup, sequence, ({ task }) => {
      if (phaseOf(task).turn === "final") return;
      const input = { gate: "abort", decision: "approve", ...bindingOf(task, "abort") };
      const aborted = apply(task, { type: "decide", by: ADMIN, input })?.task;
      expect(aborted && standingOf(aborted)).toBe(task.landing ? undefined : "abandoned");
      if (phaseOf(task).turn !== "stopped") return;
      expect(task.stop.code).toMatch(/^\w+\.\w+$/);
      expect(actionsFor(task)).not.toEqual([]);
      for (const action of actionsFor(task)) {
        const next = apply(task, { type: "act", by: ADMIN, action, note: "Go on.", successorId: "TASK-B" }).task;
        expect(phaseOf(next).turn).not.toBe("stopped");
        expect(["CHANGES_REQUESTED", !setup.outside.receipt && "READY_FOR_REVIEW"]).not.toContain(next.state);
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
