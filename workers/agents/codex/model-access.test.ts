import { expect, test } from "vitest";
import { secretsOf } from "../catalog";
import { agentFor, userWith } from "../testing/rig";
import { dummyJwt } from "../testing/users";
import { modelAccess } from "./model-access";

const tokens = (exp = 4_000_000_000) => ({ id_token: "dummy-identity", access_token: dummyJwt({ exp }) });
const login = (exp) => ({
  ".codex/auth.json": { OPENAI_API_KEY: null, tokens: { ...tokens(exp), refresh_token: "dummy-refresh" } },
});
const codex = (config) => agentFor({ preset: "codex", ...config });

test("a ChatGPT login is handed over without the means to renew it, and wins over a stray key", () => {
  userWith(login(), { OPENAI_API_KEY: "dummy-stray" });
  const given = modelAccess(codex());
  expect(given.login).toEqual({ tokens: { ...tokens(), refresh_token: "" }, last_refresh: expect.any(String) });
  expect(new Set(given.hosts)).toEqual(new Set(["chatgpt.com:443"]));
  expect(secretsOf(codex())).toEqual(Object.values(tokens()));
});

test.each([
  [{ ".codex/auth.json": { auth_mode: "apikey", OPENAI_API_KEY: "dummy-key" } }, {}, {}],
  [{}, { OPENAI_API_KEY: "dummy-key" }, {}],
  [login(), { CODEX_API_KEY: "dummy-key" }, {}],
  [login(), {}, { OPENAI_API_KEY: "dummy-key" }],
])("a key is used with the files %j, the variables %j and the entry's %j", (files, variables, env) => {
  userWith(files, variables);
  const given = modelAccess(codex({ env }));
  expect([given.login, given.hosts]).toEqual([{ OPENAI_API_KEY: "dummy-key" }, ["api.openai.com:443"]]);
});

test("with a provider of the user's own, only its key and host are handed over, and no other setting", () => {
  const config = `\uFEFFprofile = "work"\r
notify = ["say"]
[profiles.work]
model = "large"
model_provider = "acme"
[model_providers.acme]
base_url = "https://models.example.com/v1"
env_key = "ACME_PAT"
[model_providers.other]
experimental_bearer_token = "dummy-other"
[mcp_servers.mine]
command = "mine"`;
  userWith({ ...login(), ".codex/config.toml": config }, { ACME_PAT: "dummy-acme" });

  const given = modelAccess(codex());
  const acme = { base_url: "https://models.example.com/v1", env_key: "ACME_PAT" };
  expect(given.settings).toEqual({ model: "large", model_provider: "acme", model_providers: { acme } });
  expect([given.login, given.hosts]).toEqual([{}, ["models.example.com:443"]]);
  expect(secretsOf(codex())).toEqual(["dummy-acme"]);
});

test.each([
  [{}, /no login.*`codex login/],
  [login(1), /login has expired: send one message in your own `codex`/],
  [{ ".codex/config.toml": 'model = "a"\ntoken = dummy-unquoted' }, /config\.toml is not valid TOML: see line 2\.$/],
  [{ ".codex/config.toml": 'model_provider = "a"\nmodel_providers.a.env_key = "A_KEY"' }, /needs the variable A_KEY/],
])("the files %j give a fault with the fix", (files, sentence) => {
  userWith(files);
  const fault = expect.objectContaining({ code: "setup.agent", message: expect.stringMatching(sentence) });
  expect(() => modelAccess(codex())).toThrow(fault);
});
