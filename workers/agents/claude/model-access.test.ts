import { expect, test } from "vitest";
import { secretsOf } from "../catalog";
import { agentFor, userWith } from "../testing/rig";
import { modelAccess } from "./model-access";

const login = (expiresAt = Date.now() + 3_600_000) => ({
  ".claude/.credentials.json": {
    claudeAiOauth: { accessToken: "dummy-access", refreshToken: "dummy-refresh", expiresAt },
    mcpOAuth: { mine: { accessToken: "dummy-other-service" } },
  },
});
const claude = (config) => agentFor({ preset: "claude", ...config });

test("a subscription is handed over as its access token alone, with the model that the user last chose", () => {
  userWith({ ...login(), ".claude/settings.json": { model: "opus", hooks: {} } }, { OPENAI_API_KEY: "dummy-openai" });
  expect(modelAccess(claude())).toEqual({
    variables: { ANTHROPIC_MODEL: "opus", CLAUDE_CODE_OAUTH_TOKEN: "dummy-access" },
    hosts: ["api.anthropic.com:443"],
  });
  expect(secretsOf(claude())).toEqual(["dummy-access"]);
});

test("a key in runner.json wins over the user's variables, and those over the login", () => {
  userWith(login(), { ANTHROPIC_AUTH_TOKEN: "dummy-variable" });
  expect(modelAccess(claude()).variables).toEqual({ ANTHROPIC_AUTH_TOKEN: "dummy-variable" });
  const env = { ANTHROPIC_API_KEY: "dummy-configured" };
  expect(modelAccess(claude({ env })).variables).toEqual(env);
});

test("the key of a Console login is found, also in another folder of settings", () => {
  const root = userWith({ ...login(), "work/.claude.json": { primaryApiKey: "dummy-console" } });
  expect(secretsOf(claude({ env: { CLAUDE_CONFIG_DIR: `${root}/work` } }))).toEqual(["dummy-console"]);
});

test("a gateway in the user's settings is the only host, and its headers' credentials are known", () => {
  const env = {
    ANTHROPIC_BASE_URL: "https://gateway.example.com:8443/v1",
    ANTHROPIC_AUTH_TOKEN: "dummy-gateway",
    ANTHROPIC_CUSTOM_HEADERS: "X-Team: the-mobile-team\nX-Api-Key: dummy:header",
    GITHUB_TOKEN: "dummy-forge",
  };
  userWith({ ".claude/settings.json": { env } });
  expect(modelAccess(claude()).hosts).toEqual(["gateway.example.com:8443"]);
  expect(secretsOf(claude()).sort()).toEqual(["dummy-gateway", "dummy:header"]);
});

test("someone on Bedrock is not sent to Anthropic, and their account's own keys stay behind", () => {
  const bedrock = { CLAUDE_CODE_USE_BEDROCK: "1", AWS_REGION: "eu-west-1", AWS_BEARER_TOKEN_BEDROCK: "dummy-bedrock" };
  userWith(login(), { ...bedrock, AWS_SECRET_ACCESS_KEY: "dummy-account" });
  expect(modelAccess(claude())).toEqual({ variables: bedrock, hosts: [] });
  expect(secretsOf(claude())).toEqual(["dummy-bedrock"]);
});

test.each([
  [{}, /not signed in: run `claude auth login`/],
  [login(1), /login has expired: send one message in your own `claude`/],
  [{ ...login(), ".claude/settings.json": { apiKeyHelper: "vault read" } }, /apiKeyHelper.*ANTHROPIC_API_KEY/],
  [{ ".claude/settings.json": "{ broken" }, /settings\.json is not valid JSON/],
  [{ ...login(), ".claude/settings.json": { env: { ANTHROPIC_BASE_URL: "gateway:80" } } }, /must start with https/],
])("the files %j give a fault with the fix", (files, sentence) => {
  userWith(files);
  const fault = expect.objectContaining({ code: "setup.agent", message: expect.stringMatching(sentence) });
  expect(() => modelAccess(claude())).toThrow(fault);
});
