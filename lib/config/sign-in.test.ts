import { afterEach, expect, test, vi } from "vitest";
import { signInProviders } from "./sign-in";

afterEach(() => vi.unstubAllEnvs());

function providersWith(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(`COUNTERSIGN_${name}`, value);
  return signInProviders();
}

test("a provider is off until it is configured", () => {
  expect(providersWith({ GITHUB_CLIENT_ID: "" })).toEqual([]);
  expect(providersWith({ GITHUB_CLIENT_ID: "id", GITHUB_CLIENT_SECRET: "secret" })).toMatchObject([
    { id: "github", issuer: "https://github.com" },
  ]);
});

test.each([
  [{ GITHUB_CLIENT_ID: "id" }, "COUNTERSIGN_GITHUB_CLIENT_SECRET is not set"],
  [{ OIDC_CLIENT_ID: "id" }, "COUNTERSIGN_OIDC_ISSUER is not set"],
  [{ OIDC_ISSUER: "http://id.example.com" }, "must be an https address"],
])("%o is refused by name", (variables, message) => {
  expect(() => providersWith(variables)).toThrow(message);
});
