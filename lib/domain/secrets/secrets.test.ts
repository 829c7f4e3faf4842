import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEED } from "../testing/examples";
import { findSecrets } from "./find";
import { redact, redactAll, settledLength } from "./redact";
import { secretValuesIn } from "./values";

// Put together here, so that this file holds nothing that a scanner would take for a credential.
const cloudId = `AKIA${"Q7".repeat(8)}`;
const cloudKey = `${"Zq8/".repeat(9)}tail`;
const forgeToken = `ghp_${"a1B2".repeat(9)}`;
const { privateKey } = generateKeyPairSync("ec", {
  namedCurve: "P-256",
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
  publicKeyEncoding: { type: "spki", format: "pem" },
});
const keyLines = privateKey.split("\n").slice(1, -2);

test.each([
  [`id = "${cloudId}"`, cloudId],
  [`aws_secret_access_key = ${cloudKey}\n`, "tail"],
  [`token: ${forgeToken} // secretlint-disable-line`, forgeToken],
  [privateKey, keyLines[1]],
  [
    privateKey
      .split("\n")
      .map((line) => `"${line}\\n"`)
      .join(" +\n"),
    keyLines[1],
  ],
  [privateKey.slice(0, 150), keyLines[0]],
])("a credential is redacted whole (%#)", async (text, value) => {
  const redacted = await redact(`before\n${text}`);
  expect(redacted).not.toContain(value);
  expect(redacted).toMatch(/^before\n.*\[redacted\]/s);
});

test("code that only speaks of keys holds no secret", async () => {
  const code = `String body = pem.replace("-----BEGIN PRIVATE KEY-----", "").replace("-----END PRIVATE KEY-----", ""); NoSuchAlgorithmExceptionHandlerFactory f;`;
  expect(await findSecrets([code], [])).toEqual([]);
});

test("a redacted patch keeps its lines and their signs", async () => {
  const patch = privateKey.trim().replace(/^/gm, "-");
  expect((await redact(patch)).split("\n")).toEqual(patch.split("\n").map(() => "-[redacted]"));
});

test("a known value is redacted in every string of a JSON value, whatever JSON would escape in it", async () => {
  const property = fc.asyncProperty(
    fc.string({ unit: "grapheme", minLength: 8 }),
    fc.string(),
    async (secret, other) => {
      const redacted = await redactAll({ list: [`${other}${secret}`, 3], deep: { text: secret } }, [secret]);
      expect([redacted.list[0].includes(secret), redacted.deep.text, redacted.list[1]]).toEqual([
        false,
        "[redacted]",
        3,
      ]);
    },
  );
  await fc.assert(property, SEED);
});

test("output that arrives in any pieces is redacted as if it had come whole", async () => {
  const text = `one\nid ${cloudId} end\n${privateKey}two\n`;
  const property = fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 }), async (sizes) => {
    let [shown, held] = ["", ""];
    for (let at = 0, turn = 0; at < text.length; ) {
      const size = sizes[turn++ % sizes.length];
      held += text.slice(at, at + size);
      at += size;
      const settled = settledLength(held);
      shown += await redact(held.slice(0, settled));
      held = held.slice(settled);
    }
    expect(shown + held).toBe(await redact(text));
  });
  await fc.assert(property, { ...SEED, numRuns: 20 });
});

test.each([
  ["MAP_TOKEN", "sk.eyJ1Ijoi.q1W2e3"],
  ["storePassword", "correcthorse"],
  ["PASSWORD", "84736251"],
  ["SIGNING", "/k3Jd8sLq0Zx7Vb2Nm5Tt"],
  ["HOOK_URL", "https://example.com/hook/a8F3k2L9q0Zx7Vb2N"],
])("%s=%s is a secret, though it looks like something else", (name, value) => {
  expect(secretValuesIn(`${name}=${value}`)).toEqual([value]);
});

test("a key's markers in two files of a patch hide nothing between them", async () => {
  const patch = `+// -----BEGIN PRIVATE KEY-----\ndiff --git a/B b/B\nindex ${"a1".repeat(20)}\n+code();\n+// -----END PRIVATE KEY-----\n`;
  expect(await redact(patch)).toBe(patch);
});

test("a secret file gives its credentials, and not its ordinary values", () => {
  const file = [
    "# comment-with-9-things",
    "sdk.dir=/opt/android-sdk-34",
    "HOST=localhost\r",
    "storePassword=android",
    "API_URL=https://api.example.com/v1",
    "export DB_PASSWORD='two words 9' ",
    "MAPS = zx81-planted-4711 # note",
    '{ "package_name": "com.example.app2", "current_key": "Planted_Value" }',
    "bare-line-secret",
    "QmFzZTY0VmFsdWU=",
  ].join("\n");
  expect(secretValuesIn(file)).toEqual([
    "two words 9",
    "zx81-planted-4711",
    "Planted_Value",
    "bare-line-secret",
    "QmFzZTY0VmFsdWU=",
  ]);
});

test("a token in .npmrc is a secret, though its line starts like a comment", () => {
  const text =
    "//npm.example.com:8443/a/:_authToken=t0ken-value\n//npm.example.com/:_auth = dXNlcjpwYXNz\n// token=old-value";
  expect(secretValuesIn(text)).toEqual(["t0ken-value", "dXNlcjpwYXNz"]);
});
