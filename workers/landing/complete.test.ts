import { beforeEach, expect, test, vi } from "vitest";
import { decide, reviewed } from "@/e2e/testing/staging";
import { readRecords } from "@/lib/attest/envelope";
import { parsePublicKeys } from "@/lib/attest/keys";
import { ORIGIN, softPasskey } from "@/lib/attest/testing/authenticator";
import { createUser } from "@/lib/auth/users";
import { decideGate } from "@/lib/commands/people/decide-gate";
import { issueCard } from "@/lib/commands/people/issue-card";
import type { Caller } from "@/lib/domain/people";
import { checkChains } from "@/lib/queries/audit/check";
import { seedTask } from "@/lib/queries/testing/seed";
import { database } from "@/lib/store/database";
import { evidenceText } from "@/lib/store/evidence";
import { publicKeys } from "@/lib/store/signing-key";
import { loadTask } from "@/lib/store/tasks";
import { useDatabase } from "@/lib/store/testing/databases";
import { readNotes } from "@/workers/git/notes";
import { inCheckout } from "@/workers/git/places";
import { fault, repository } from "@/workers/git/testing/repository";
import { Step } from "@/workers/steps/step";
import { complete } from "./complete";
import { lastCheck } from "./last-check";

useDatabase("sqlite");

let approver: Caller;
beforeEach(async () => {
  const user = await createUser({ email: "approver@example.com", password: "a long password", role: "approver" });
  approver = { ...user, via: "session" };
  await seedTask();
});

const stepOf = (task) => new Step({}, task, new AbortController().signal);

test("a landing that dies between its note and its report ends with one record, which no redaction touches", async () => {
  const { source, mirror, base } = await repository();
  const id = await reviewed(approver, "Fix it", { model: "model-1" });
  const task = await decide(approver, id, "acceptance", { comment: "Words that stay at home." });
  const dying = stepOf(task);
  vi.spyOn(dying, "report").mockRejectedValue(new Error("Killed."));
  await expect(complete({ step: dying, mirror }, base, false)).rejects.toThrow("Killed.");
  const first = (await readNotes(inCheckout(source))).get(base.commit);

  const step = Object.assign(stepOf(task), { secrets: [JSON.parse(first).payload.slice(0, 30)] });
  await complete({ step, mirror }, base, false);
  const text = await evidenceText(step.task, "record.json");
  expect(await readNotes(inCheckout(source))).toEqual(new Map([[base.commit, text]]));
  const [{ statement, isSignedBy }] = readRecords(text);
  expect(isSignedBy(parsePublicKeys(await publicKeys()))).toBe(true);
  expect(statement.predicate.agents.map(({ role, model }) => `${role} ${model}`)).toEqual([
    "coder model-1",
    "reviewer model-1",
  ]);
  expect(JSON.stringify(statement)).not.toContain("stay at home");
  expect(await checkChains()).toMatchObject({ records: 1, problems: [] });
});

test("the runner checks a passkey's signature again, and that its owner still has it", async () => {
  const [db, passkey] = [await database(), softPasskey()];
  await db.passkey.create({ data: passkey.row(approver.id) });
  const acceptance = { approvals: 1, requesterMayAccept: true, passkey: true };
  const id = await reviewed(approver, "Fix it", { rules: { acceptance } });
  const card = await issueCard(approver, id, { gate: "acceptance" }, ORIGIN);
  await decideGate(
    approver,
    id,
    { ...card, decision: "approve", passkey: passkey.sign(card.passkey.options.challenge) },
    ORIGIN,
  );
  const task = await loadTask(db, id);
  const [made] = task.acceptances;
  const check = (change = {}) => lastCheck({ step: stepOf({ ...task, acceptances: [{ ...made, ...change }] }) });
  await check();
  const refused = fault("landing.passkey", "approver");
  for (const change of [{ diffSha: "other" }, { passkey: undefined }, { by: { ...made.by, id: "other" } }]) {
    await expect(check(change)).rejects.toMatchObject(refused);
  }
  await db.passkey.deleteMany();
  await expect(check()).rejects.toMatchObject(refused);
});
