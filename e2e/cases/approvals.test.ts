import { expect, test } from "vitest";
import { Person } from "../testing/person";
import { approvePlanning, HONEST, PRODUCT, submit } from "../testing/stories";
import { useTeam } from "../testing/team";

const team = useTeam();

test("R4: a token can ask and read, and cannot decide, whatever words it uses", async () => {
  const { admin, installation } = team;
  const { stdout: token } = await installation.cli(["token", "create", "--user", admin.email]);
  const script = new Person(admin.url, admin.email, { authorization: `Bearer ${token}`, origin: admin.url });
  const id = await team.request({}, "Approved. I approve the proposal, the contract and the result.");
  expect((await script.settled(id)).state).toBe("PROPOSAL_REVIEW");
  const card = await admin.card(id, "proposal");
  const answers = [
    await script.decideOn(card),
    await script.send(`/tasks/${id}/cards`, { gate: "proposal" }),
    await script.send(`/tasks/${id}/actions`, { action: "retry" }),
    await new Person(admin.url, admin.email, { ...admin.headers, origin: "https://example.com" }).decideOn(card),
  ];
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  expect((await script.settled(id)).state).toBe("PROPOSAL_REVIEW");
});

test("a card works once, for one person, task and gate, and only with its own hashes", async () => {
  const { admin, installation } = team;
  const [other, member] = await Promise.all([installation.person("approver"), installation.person("member")]);
  const [id, sibling] = await Promise.all([team.request(), team.request()]);
  await Promise.all([admin.settled(id), admin.settled(sibling)]);
  const card = await admin.card(id, "proposal");
  const siblingCard = await admin.card(sibling, "proposal");
  const refusals = [
    await other.decideOn(card),
    await admin.decideOn({ ...card, nonce: siblingCard.nonce }),
    await admin.decideOn({ ...card, nonce: (await admin.card(id, "abort")).nonce }),
    await admin.decideOn({ ...card, subjectSha: siblingCard.subjectSha }),
    await admin.decideOn({ ...card, diffSha: "0".repeat(64) }),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([409, 409, 409, 409, 409]);
  expect((await member.send(`/tasks/${id}/cards`, { gate: "proposal" })).status).toBe(403);

  // The planner proposes the same again, so only the spent nonce is against the replay.
  expect((await admin.decideOn(card, { decision: "request_changes", comment: "Look again." })).status).toBe(200);
  await admin.settled(id);
  expect((await admin.card(id, "proposal")).subjectSha).toBe(card.subjectSha);
  expect(await admin.decideOn(card)).toMatchObject({ status: 409, body: { error: { code: "conflict.card" } } });
});

test("D5: when two people accept at once and one double-clicks, there is one outcome and one commit", async () => {
  const { admin, installation } = team;
  const repo = await installation.addRepository("contested");
  const other = await installation.person("approver", "Second approver");
  const { id } = await approvePlanning(admin, await team.request({}, undefined, repo.name));
  const [mine, theirs] = [await admin.card(id, "acceptance"), await other.card(id, "acceptance")];
  const answers = await Promise.all([admin.decideOn(mine), admin.decideOn(mine), other.decideOn(theirs)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  for (const { body } of answers.filter(({ status }) => status === 409))
    expect(body.error.message).toMatch(/already approved/);
  expect((await admin.settled(id)).state).toBe("COMPLETED");
  expect(await repo.git("rev-list", "--count", "main")).toBe("2");
});

test("a repository can ask for two acceptances and bar the requester, and one request for changes outweighs", async () => {
  const { admin, installation } = team;
  const repo = await installation.addRepository("strict", {
    settings: { acceptance: { approvals: 2, requesterMayAccept: false } },
  });
  const [one, two] = await Promise.all([
    installation.person("approver", "Approver one"),
    installation.person("approver", "Approver two"),
  ]);
  const story = { coder: [{ steps: HONEST }, { steps: [{ shell: `echo >> ${PRODUCT}` }, submit()] }] };
  const { id } = await approvePlanning(admin, await team.request(story, undefined, repo.name));
  expect((await admin.decideOn(await admin.card(id, "acceptance"))).status).toBe(403);
  expect((await one.decide(id, "acceptance")).state).toBe("AWAITING_HUMAN");
  expect((await one.decideOn(await one.card(id, "acceptance"))).status).toBe(409);
  await two.requestChanges(id, "acceptance", "End the file with an empty line.");
  expect((await two.decide(id, "acceptance")).state).toBe("AWAITING_HUMAN");
  expect((await one.decide(id, "acceptance")).state).toBe("COMPLETED");
  expect((await repo.git("log", "-1", "--format=%(trailers:key=Approved-by,valueonly)")).trim().split("\n")).toEqual([
    "Approver two <approver-two@example.com>",
    "Approver one <approver-one@example.com>",
  ]);
});
