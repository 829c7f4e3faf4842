import { expect, test } from "vitest";
import { secretsOf } from "../catalog";
import { agentFor, userWith } from "../testing/rig";
import { modelAccess } from "./model-access";

const google = { access_token: "dummy-access", refresh_token: "dummy-refresh", expiry_date: 1 };
const selecting = (selectedType) => ({ ".gemini/settings.json": { security: { auth: { selectedType } } } });
const login = { ".gemini/oauth_creds.json": google, ...selecting("oauth-personal") };
const gemini = (config) => agentFor({ preset: "gemini", ...config });

test("the Google login that the user selected is handed over whole, and wins over a stray key", () => {
  userWith(login, { GEMINI_API_KEY: "dummy-stray", GOOGLE_CLOUD_PROJECT: "project" });
  expect(modelAccess(gemini())).toEqual({
    method: "oauth-personal",
    login: google,
    variables: { GOOGLE_CLOUD_PROJECT: "project" },
    hosts: ["cloudcode-pa.googleapis.com:443", "oauth2.googleapis.com:443"],
  });
  expect(secretsOf(gemini()).sort()).toEqual(["dummy-access", "dummy-refresh"]);
});

test("a key in runner.json wins over the login", () => {
  userWith(login);
  expect(secretsOf(gemini({ env: { GEMINI_API_KEY: "dummy-configured" } }))).toEqual(["dummy-configured"]);
});

test.each([
  "GEMINI_API_KEY=dummy-key\nGITHUB_TOKEN=dummy-forge",
  '\uFEFFexport GEMINI_API_KEY="dummy-key" # mine\r\nOTHER=1\r\n',
  "# Keys\n\nGEMINI_API_KEY = 'dummy-key'\n",
])("only the key is taken from the .env file %j", (text) => {
  userWith({ ".gemini/.env": text });
  const given = modelAccess(gemini());
  expect(given.variables).toEqual({ GEMINI_API_KEY: "dummy-key" });
  expect(given.hosts).toEqual(["generativelanguage.googleapis.com:443"]);
});

test("someone on Vertex is not sent to the Gemini API", () => {
  userWith(selecting("vertex-ai"), { GOOGLE_API_KEY: "dummy-vertex", GEMINI_API_KEY: "dummy-stray" });
  const given = modelAccess(gemini());
  expect([given.variables, given.hosts]).toEqual([
    { GOOGLE_API_KEY: "dummy-vertex" },
    ["aiplatform.googleapis.com:443"],
  ]);
});

test.each([
  [{}, /not signed in: run `gemini`/],
  [{ ".env/bin/python": "" }, /not signed in: run `gemini`/],
  [selecting("gemini-api-key"), /put GEMINI_API_KEY in ~\/\.gemini\/\.env/],
  [selecting("vertex-ai"), /put GOOGLE_API_KEY in/],
])("the files %j give a fault with the fix", (files, sentence) => {
  userWith(files);
  const fault = expect.objectContaining({ code: "setup.agent", message: expect.stringMatching(sentence) });
  expect(() => modelAccess(gemini())).toThrow(fault);
});
