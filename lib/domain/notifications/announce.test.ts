import fc from "fast-check";
import { expect, test } from "vitest";
import { phaseOf } from "../task/phase";
import { contract, SEED } from "../testing/examples";
import { apply, commandFor, moves, setups, startTask } from "../testing/walk";
import { announce, newsIn } from "./announce";
import { whyTurnOf } from "./turn";
import { wordingOf } from "./wording";

const person = (id, role = id) => ({ id, name: id, email: `${id}@example.com`, role });
const TEAM = [person("viewer"), person("member"), person("approver"), person("admin")];
const [, member, approver, admin] = TEAM;
const task = (state, more = {}) => ({
  ...startTask({ profile: "edit" }),
  ...{ state, requester: member, assignee: member, contract: contract(), ...more },
});
const turns = (of, team = TEAM) =>
  Object.fromEntries(team.map((one) => [one.id, whyTurnOf(of, one, team)]).filter(([, why]) => why));
const approvers = (why) => ({ approver: why, admin: why });

function told(before, changes, by = undefined) {
  const moved = { attempt: before.attempt + Number("state" in changes) };
  const change = { before, after: { ...before, ...changes, ...moved }, at: "", by };
  const type = newsIn(change);
  return type && Object.fromEntries(announce(type, change, TEAM).told.map((copy) => [copy.person.id, copy.why]));
}

test("a task is the turn of its assignee alone when they can act on it", () => {
  expect(turns(task("NEEDS_INPUT"))).toEqual({ member: "You asked for it" });
  expect(turns(task("BLOCKED", { assignee: approver }))).toEqual({ approver: "Assigned to you" });
  expect(turns(task("CODING", { assignee: approver }))).toEqual({});
});

test("otherwise it is the turn of everyone who can, and says why", () => {
  expect(turns(task("PROPOSAL_REVIEW"))).toEqual(approvers("The assignee cannot approve this"));
  expect(turns(task("BLOCKED"))).toEqual(approvers("The assignee cannot act on a stop"));
  expect(turns(task("BLOCKED", { assignee: null }))).toEqual(approvers("Nobody is assigned"));
  expect(turns(task("BLOCKED", { assignee: approver }), [admin])).toEqual({
    admin: "The assignee's account is disabled",
  });
  const risky = task("CONTRACT_REVIEW", { assignee: approver, profile: "risky" });
  expect(turns(risky)).toEqual({ admin: "The assignee cannot approve this" });
});

test("a first acceptance passes the turn on, but not to someone who had it", () => {
  const twice = contract({}, "edit", { acceptance: { approvals: 2 } });
  const accepted = { acceptances: [{ by: approver }] };
  const assigned = task("AWAITING_HUMAN", { contract: twice, assignee: approver });
  expect(told(assigned, accepted, approver)).toEqual({ admin: "It needs one more acceptance" });
  expect(told({ ...assigned, assignee: member }, accepted, approver)).toEqual({});
});

test("a task's own people hear of a stop, an end and an assignment, unless they caused it", () => {
  const coding = task("CODING", { assignee: approver });
  expect(told(coding, { state: "BLOCKED" })).toEqual({ member: "You asked for it", approver: "Assigned to you" });
  expect(told(coding, { state: "ABORTED" }, approver)).toEqual({ member: "You asked for it" });
  expect(told(coding, { assignee: admin }, member)).toEqual({ admin: "Assigned to you" });
  expect(told(coding, { assignee: admin }, admin)).toEqual({});
  expect(told(coding, { state: "REVIEWING" })).toBeNull();
  expect(told(coding, { title: "Another" })).toBeNull();
});

test("a completed task is news again when it waits to be published, cannot be, or is merged", () => {
  const subjectAt = (stage, stop = null) => {
    const before = task("COMPLETED");
    const change = { before, after: { ...before, attempt: 9, publication: { stage }, stop }, at: "" };
    const type = newsIn(change);
    return type && wordingOf(announce(type, change, TEAM).notification).subject.split(" · ")[0];
  };
  expect(subjectAt("unpublished")).toBe("Waiting for approval to publish");
  expect(subjectAt("publishing")).toBeNull();
  expect(subjectAt("publishing", { code: "landing.push_refused", message: "No." })).toBe("Could not publish");
  expect(subjectAt("merged")).toBe("Merged");
});

test("whatever happens, everyone who gains the turn is told, and a waiting task is someone's turn", () => {
  const team = [...TEAM, person("requester", "approver")];
  let gains = 0;
  const property = fc.property(setups, moves, fc.constantFrom(null, ...team), (setup, steps, assignee) => {
    let before = { ...startTask(setup), assignee };
    for (const step of steps) {
      const command = commandFor(before, setup, step);
      const after = apply(before, command)?.task ?? before;
      const change = { before, after, at: "", by: command.by };
      const type = newsIn(change);
      const heard = [command.by?.id, ...(type ? announce(type, change, team).told.map((copy) => copy.person.id) : [])];
      const gained = Object.keys(turns(after, team)).filter((id) => !turns(before, team)[id]);
      gains += gained.length;
      expect(heard).toEqual(expect.arrayContaining(gained));
      expect(Object.keys(turns(after, team)).length > 0).toBe(["person", "stopped"].includes(phaseOf(after).turn));
      before = after;
    }
  });
  fc.assert(property, { ...SEED, numRuns: 40 });
  expect(gains).toBeGreaterThan(100);
});
