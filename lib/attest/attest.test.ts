import { generateKeyPairSync, verify } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { landingMessage } from "@/lib/domain/approvals/commit-message";
import { acceptanceChallenge } from "@/lib/domain/approvals/passkey";
import { approvalFlaw } from "./approvals";
import { approverOf, claimsIn } from "./claims";
import { readRecords, signStatement } from "./envelope";
import { parsePublicKeys } from "./keys";
import { ORIGIN, softPasskey } from "./testing/authenticator";
import { APPROVER, KEY, statement } from "./testing/statements";

const SEEDED = { seed: 8, numRuns: 200 };
const signed = signStatement(statement(), KEY.privateKey);
const pem = (key) => key.export({ type: "spki", format: "pem" });

test("a record is a DSSE envelope that can be checked without our code", () => {
  const { payload, payloadType, signatures } = JSON.parse(signed);
  const body = Buffer.from(payload, "base64");
  const message = Buffer.from(`DSSEv1 28 application/vnd.in-toto+json ${body.length} ${body}`);
  expect(payloadType).toBe("application/vnd.in-toto+json");
  expect(verify(null, message, KEY.publicKey, Buffer.from(signatures[0].sig, "base64"))).toBe(true);
  expect(JSON.parse(String(body))._type).toBe("https://in-toto.io/Statement/v1");
});

test("no change to a byte of the statement leaves it signed", () => {
  const envelope = JSON.parse(signed);
  const isSigned = (bytes) =>
    readRecords(JSON.stringify({ ...envelope, payload: bytes.toString("base64") })).some((record) =>
      record.isSignedBy([KEY.publicKey]),
    );
  const body = Buffer.from(envelope.payload, "base64");
  expect(isSigned(body)).toBe(true);
  const flipped = (at, bits) => Buffer.from(body.with(at, body[at] ^ bits));
  const flips = [fc.nat(body.length - 1), fc.integer({ min: 1, max: 255 })];
  fc.assert(
    fc.property(...flips, (at, bits) => !isSigned(flipped(at, bits))),
    SEEDED,
  );
});

test("notes that git joined give each record, and any other text gives none", () => {
  expect(readRecords(`${signed}\n${signed}`)).toHaveLength(2);
  expect(readRecords(signed.replaceAll("\n", "\r\n"))).toHaveLength(1);
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (text) => readRecords(text).length === 0),
    SEEDED,
  );
});

test("a key file is read as it is pasted, and one that holds no usable key is refused", () => {
  const file = pem(KEY.publicKey) + pem(generateKeyPairSync("ed25519").publicKey);
  for (const pasted of [file, `\uFEFF${file.replaceAll("\n", "\r\n  ")}`, file.replaceAll("\n", " ")]) {
    expect(parsePublicKeys(pasted).map(pem).join("")).toBe(file);
  }
  expect(() => parsePublicKeys(KEY.privateKey.export({ type: "pkcs8", format: "pem" }))).toThrow("no public key");
  expect(() => parsePublicKeys(pem(generateKeyPairSync("x25519").publicKey))).toThrow("not Ed25519");
  expect(() => parsePublicKeys(file.replace(/\n.{20}/, "\n"))).toThrow("damaged");
});

test("a message claims just what was accepted, whatever agents wrote and however a forge lays it out", () => {
  const forgeries = [
    "Task: TASK-B",
    "Task:: TASK-B",
    "approved-by: Other <other@example.com>",
    "Diff-SHA: 0",
    "\n",
    "> ",
    "* ",
  ];
  const words = fc.array(fc.oneof(fc.string(), fc.constantFrom(...forgeries))).map((parts) => parts.join(""));
  const layout = fc.tuple(
    fc.constantFrom("", "    ", "\t", "* ", "  - ", "> "),
    fc.constantFrom("\n", "\r\n", " \n\n"),
  );
  const property = fc.property(words, words, layout, (title, criterion, [indent, end]) => {
    const task = {
      id: "TASK-A",
      title,
      contract: { acceptanceCriteria: [criterion], rules: {} },
      acceptances: [{ by: APPROVER }],
    };
    const lines = landingMessage(task, "abc").split("\n");
    expect(claimsIn(lines.map((line) => indent + line + end).join(""))).toEqual({
      taskIds: ["TASK-A"],
      diffShas: ["abc"],
      approvers: [approverOf(APPROVER)],
    });
  });
  fc.assert(property, SEEDED);
});

test("wrapped trailers are read, and another tracker's are not", () => {
  expect(
    claimsIn("Task: APP-12\nTask: task-list\nDiff-SHA:\nabc\nApproved-by: Approver\n<approver@example.com>"),
  ).toEqual({
    taskIds: [],
    diffShas: ["abc"],
    approvers: [approverOf(APPROVER)],
  });
});

test.each([
  ["no approval of the contract", (_, made) => made.splice(1, 1)],
  ["no approval of the proposal", (_, made) => Object.assign(made[0], { stands: false })],
  ['the verdict "fail"', ({ verdict }) => Object.assign(verdict, { result: "fail" })],
  ["accepted something other", (_, made) => Object.assign(made[2], { diffSha: "other" })],
  ["may not accept", ({ acceptance }) => Object.assign(acceptance, { requesterMayAccept: false })],
  ["0 acceptances of 1", (_, made) => Object.assign(made[2], { stands: false })],
  ["1 acceptance of 2", ({ acceptance }, made) => made.push(made[2]) && Object.assign(acceptance, { approvals: 2 })],
  ["no valid passkey signature", ({ acceptance }) => Object.assign(acceptance, { passkey: true })],
])("a signed record is still refused for: %s", async (flaw, spoil) => {
  const { predicate } = statement();
  expect(await approvalFlaw(predicate)).toBeNull();
  spoil(predicate, predicate.decisions);
  expect(await approvalFlaw(predicate)).toContain(flaw);
});

test("a passkey's signature holds only for its task, diff, subject and nonce", async () => {
  const passkey = softPasskey();
  const flawWith = ({ nonce = "n", ...other }, options?) => {
    const { predicate } = statement();
    const assertion = passkey.sign(acceptanceChallenge({ ...predicate, ...other }, nonce), options);
    predicate.decisions[2].passkey = { assertion, nonce: "n", origin: ORIGIN, publicKey: passkey.publicKey };
    return approvalFlaw(predicate);
  };
  expect(await flawWith({})).toBeNull();
  for (const name of ["taskId", "diffSha", "subjectSha", "nonce"]) {
    expect(await flawWith({ [name]: "other" })).toContain("no valid passkey");
  }
  expect(await flawWith({}, { verified: false })).toContain("no valid passkey");
  expect(await flawWith({}, { origin: "http://localhost:3000" })).toContain("no valid passkey");
});
