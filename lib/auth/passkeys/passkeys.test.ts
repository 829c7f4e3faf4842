import { beforeEach, describe, expect, test, vi } from "vitest";
import { reviewed } from "@/e2e/testing/staging";
import { ORIGIN, softPasskey } from "@/lib/attest/testing/authenticator";
import { decideGate } from "@/lib/commands/people/decide-gate";
import { issueCard } from "@/lib/commands/people/issue-card";
import { addPasskey, beginEnrolment, removePasskey } from "@/lib/commands/people/manage-passkeys";
import { issueReset, resetPassword } from "@/lib/commands/people/reset-password";
import { listAudit } from "@/lib/queries/audit/list";
import { listPasskeys } from "@/lib/queries/passkeys";
import { seedTask } from "@/lib/queries/testing/seed";
import { database } from "@/lib/store/database";
import { useDatabase } from "@/lib/store/testing/databases";
import { createUser } from "../users";
import { confirmationRequest } from "./confirm";
import { checkPasskey, signInRequest } from "./sign-in";
import { siteObstacle } from "./site";

const password = "a long password";
const refused = (attempt, code, text = "") =>
  expect(attempt).rejects.toMatchObject({ code, message: expect.stringContaining(text) });

async function visitOf(name) {
  const person = {
    ...(await createUser({ email: `${name}@example.com`, password, role: "approver" })),
    via: "session",
  };
  return { person, origin: ORIGIN, signedInAt: 0 };
}

async function enrol(visit, confirmation, passkey = softPasskey()) {
  await addPasskey(visit, " Laptop\n", passkey.create((await beginEnrolment(visit, confirmation)).challenge));
  return passkey;
}

const confirmWith = async (visit, passkey) => ({
  assertion: passkey.sign((await confirmationRequest(visit)).challenge),
});
const answerOf = async (passkey) => JSON.stringify(passkey.sign((await signInRequest(ORIGIN, "here")).challenge));

test.each([
  ["http://localhost:4870", undefined, null],
  ["https://example.com", undefined, null],
  ["http://127.0.0.1:4870", undefined, "open http://localhost:4870 instead"],
  ["http://[::1]:4870", undefined, "open http://localhost:4870 instead"],
  ["http://studio:4870", undefined, "--public-url"],
  ["https://192.0.2.1", "https://192.0.2.1", "--public-url"],
  ["http://localhost:4870", "https://example.com", "open https://example.com instead"],
  ["https://example.com", "https://example.com", null],
])("at %s, with the public address %s, people are told: %s", (origin, published, words) => {
  vi.stubEnv("COUNTERSIGN_PUBLIC_URL", published);
  expect(siteObstacle(origin)).toEqual(words && expect.stringContaining(words));
  vi.unstubAllEnvs();
});

describe("with a database", () => {
  useDatabase("sqlite");
  let visit: Awaited<ReturnType<typeof visitOf>>;
  beforeEach(async () => {
    visit = await visitOf("approver");
  });

  test("a session alone adds no passkey: the first takes the password, and any later change a passkey", async () => {
    await refused(beginEnrolment(visit, {}), "forbidden.password");
    const { challenge } = await signInRequest(ORIGIN, "here");
    await refused(addPasskey(visit, "Stolen", softPasskey().create(challenge)), "forbidden.passkey");
    const first = await enrol(visit, { password });

    await refused(beginEnrolment(visit, { password }), "forbidden.passkey");
    await refused(removePasskey(visit, first.id, { password }), "forbidden.passkey");
    const other = await visitOf("other");
    const theirs = await enrol(other, { password });
    await refused(beginEnrolment(visit, await confirmWith(visit, theirs)), "forbidden.passkey", "not one of yours");
    await refused(removePasskey(other, first.id, await confirmWith(other, theirs)), "missing.passkey");
    await refused(enrol(other, await confirmWith(other, theirs), first), "conflict.passkey");

    const second = await enrol(visit, await confirmWith(visit, first));
    await removePasskey(visit, first.id, await confirmWith(visit, second));
    expect(await listPasskeys(visit.person.id)).toMatchObject([{ id: second.id, name: "Laptop" }]);
    expect((await listAudit()).items.slice(0, 2).map(({ deed }) => deed)).toEqual([
      "removed a passkey",
      "added a passkey",
    ]);
  });

  test("someone with no password adds their first passkey only just after signing in", async () => {
    await (await database()).user.updateMany({ data: { passwordHash: null } });
    await refused(beginEnrolment(visit, {}), "forbidden.session");
    await enrol({ ...visit, signedInAt: Date.now() }, {});
    expect(await listPasskeys(visit.person.id)).toHaveLength(1);
  });

  test("a passkey signs in once for each prompt, until its owner is disabled or resets their password", async () => {
    const [db, passkey] = [await database(), await enrol(visit, { password }, softPasskey({ synced: true }))];
    const answer = await answerOf(passkey);
    expect(await checkPasskey(answer, ORIGIN)).toMatchObject({ id: visit.person.id, sessionEpoch: 0 });
    const forConfirming = JSON.stringify((await confirmWith(visit, passkey)).assertion);
    for (const wrong of [answer, forConfirming, await answerOf(softPasskey()), "{", "null"]) {
      expect(await checkPasskey(wrong, ORIGIN)).toBe("passkey");
    }
    const late = await answerOf(passkey);
    await db.challenge.updateMany({ data: { expiresAt: new Date(0) } });
    expect(await checkPasskey(late, ORIGIN)).toBe("passkey");

    await db.user.updateMany({ data: { disabledAt: new Date() } });
    expect(await checkPasskey(await answerOf(passkey), ORIGIN)).toBe("disabled");
    await db.user.updateMany({ data: { disabledAt: null } });
    const { url } = await issueReset({ role: "admin" }, visit.person.email, ORIGIN);
    await resetPassword(new URL(url).searchParams.get("token"), "another password");
    expect(await checkPasskey(await answerOf(passkey), ORIGIN)).toBe("passkey");
  });

  test("a passkey whose count has gone back is refused", async () => {
    const passkey = await enrol(visit, { password });
    const [earlier, later] = [await answerOf(passkey), await answerOf(passkey)];
    expect(await checkPasskey(later, ORIGIN)).toMatchObject({ id: visit.person.id });
    expect(await checkPasskey(earlier, ORIGIN)).toBe("passkey");
  });

  test("accepting takes the approver's own signature over this very card", async () => {
    await seedTask();
    const { person } = visit;
    const acceptance = { approvals: 1, requesterMayAccept: true, passkey: true };
    const id = await reviewed(person, "Fix it", { rules: { acceptance } });
    const take = () => issueCard(person, id, { gate: "acceptance" }, ORIGIN);
    const accept = (card, passkey?) => decideGate(person, id, { ...card, decision: "approve", passkey }, ORIGIN);
    expect((await take()).passkey.obstacle).toContain("You have none yet");

    const [own, others] = [await enrol(visit, { password }), await enrol(await visitOf("other"), { password })];
    const [card, another] = [await take(), await take()];
    const { challenge } = card.passkey.options;
    await refused(accept(card), "forbidden.passkey", "takes a passkey");
    await refused(accept(card, others.sign(challenge)), "forbidden.passkey", "not one of yours");
    await refused(accept(another, own.sign(challenge)), "forbidden.passkey", "signed something else");
    const assertion = own.sign(challenge);
    expect((await accept(card, assertion)).acceptances).toMatchObject([{ passkey: { assertion, nonce: card.nonce } }]);
    await refused(accept(card, assertion), "conflict.decided");
  });
});
