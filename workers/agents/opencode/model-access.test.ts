import { join } from "node:path";
import { expect, test } from "vitest";
import { secretsOf } from "../catalog";
import { agentFor, userWith } from "../testing/rig";
import { modelAccess } from "./model-access";

const auth = ".local/share/opencode/auth.json";
const settings = ".config/opencode/opencode.json";

const openCode = (config) => agentFor({ preset: "opencode", ...config });
const access = (config) => modelAccess(openCode(config));

test("with a model named, only its provider's credentials and host are handed over", () => {
  const logins = { openai: { type: "api", key: "dummy-openai" }, groq: { type: "api", key: "dummy-groq" } };
  userWith({ [auth]: logins }, { ANTHROPIC_API_KEY: "dummy-anthropic" });

  const given = access({ model: "groq/some/model" });
  expect(given.hosts).toEqual(["api.groq.com:443"]);
  expect(given.settings.enabled_providers).toEqual(["groq"]);
  expect(JSON.stringify(given)).not.toMatch(/dummy-(openai|anthropic)/);
  expect(secretsOf(openCode({ model: "groq/some/model" }))).toEqual(["dummy-groq", "dummy-openai", "dummy-anthropic"]);
});

test("a task can choose a model only from a provider that is set up", () => {
  userWith({}, { GROQ_API_KEY: "dummy-groq", XAI_API_KEY: "dummy-xai" });
  const choosing = (model) => modelAccess({ ...openCode({ model: "groq/m" }), model });
  expect(choosing("xai/m").variables).toEqual({ XAI_API_KEY: "dummy-xai" });
  expect(() => choosing("opencode/free")).toThrow(/no provider for the model "opencode\/free".*groq, xai/);
});

test("with none named, several providers that have a login, a key or settings are a fault that lists them", () => {
  const catalog = {
    acme: { api: "https://models.example.com/v1", env: ["ACME_API_KEY"] },
    "github-copilot": { env: ["GITHUB_TOKEN"] },
  };
  const local = { options: { baseURL: "http://localhost:11434/v1" } };
  userWith(
    {
      [auth]: { openai: { type: "api", key: "dummy-openai" }, groq: { type: "api", key: "dummy-groq" } },
      [settings]: { provider: { local }, disabled_providers: ["groq"], mcp: { mine: {} }, plugin: ["mine"] },
      ".cache/opencode/models.json": catalog,
    },
    { ACME_API_KEY: "dummy-acme", GITHUB_TOKEN: "dummy-forge" },
  );

  expect(access).toThrow("several providers (local, openai, acme)");
  const given = access({ model: "acme/m" });
  expect([given.hosts, given.variables]).toEqual([["models.example.com:443"], { ACME_API_KEY: "dummy-acme" }]);
  expect(JSON.stringify(given.settings)).not.toContain("mine");
});

test("a general token or a cloud account's key is not handed over, though the catalog lists it", () => {
  const general = {
    GITHUB_TOKEN: "dummy-forge",
    AWS_ACCESS_KEY_ID: "dummy-id",
    AWS_SECRET_ACCESS_KEY: "dummy-account",
  };
  const forModels = { AWS_REGION: "eu-west-1", AWS_BEARER_TOKEN_BEDROCK: "dummy-bedrock" };
  const variables = { ...general, ...forModels };
  userWith({ ".cache/opencode/models.json": { acme: { env: Object.keys(variables) } } }, variables);
  expect(access({ model: "acme/m" }).variables).toEqual(forModels);
});

test("the model last used in OpenCode is the default, if its provider is still signed in", () => {
  const recent = ["xai", "groq"].map((providerID) => ({ providerID, modelID: "m" }));
  userWith({ ".local/state/opencode/model.json": { recent } }, { GROQ_API_KEY: "dummy-groq" });
  expect(access().settings.model).toBe("groq/m");
});

test("settings from runner.json merge over the user's, and references to variables and files are filled in", () => {
  const options = { baseURL: "https://old.example.com", apiKey: "{file:~/key}", headers: { "X-Token": "{env:MINE}" } };
  userWith({ key: 'dummy-"file"\n', [settings]: { provider: { acme: { options } } } }, { MINE: "dummy-variable" });
  const inline = { provider: { acme: { options: { baseURL: "https://new.example.com:8443" } } }, logLevel: "DEBUG" };
  const config = { model: "acme/m", env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(inline) } };

  expect(access(config)).toMatchObject({ hosts: ["new.example.com:8443"], settings: { logLevel: "DEBUG" } });
  expect(secretsOf(openCode(config))).toEqual(['dummy-"file"', "dummy-variable"]);
});

test("a login that can expire is handed over without the means to renew it", () => {
  const login = { type: "oauth", access: "dummy-access", refresh: "dummy-refresh", expires: Date.now() + 3_600_000 };
  userWith({ [auth]: { openai: login } });
  expect(access().logins).toEqual({ openai: { ...login, refresh: "" } });
});

test.each([
  [{}, /no model to use.*opencode auth login/],
  [{ [auth]: { openai: { type: "oauth", expires: 1 } } }, /login to openai has expired/],
  [{ [settings]: "{ broken" }, /opencode\.json is not valid JSON/],
  [{ [settings]: { provider: { acme: { options: { apiKey: "{file:gone}" } } } } }, join("opencode", "gone")],
])("the files %j give a fault that names the cause, and no secrets", (files, cause) => {
  userWith(files);
  expect(access).toThrow(expect.objectContaining({ code: "setup.agent", message: expect.stringMatching(cause) }));
  expect(secretsOf(openCode())).toEqual([]);
});
