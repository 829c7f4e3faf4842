/** Unsets every variable by which an agent would find somebody's real login or model. */
export function withoutLogins() {
  const telling = /^(XDG|OPENCODE|ANTHROPIC|CLAUDE|CODEX|OPENAI|GEMINI|GOOGLE)_|_(KEY|TOKEN)$/;
  return Object.fromEntries(
    Object.keys(process.env).flatMap((name) => (telling.test(name) ? [[name, undefined]] : [])),
  );
}

export function dummyJwt(claims: object) {
  return [{ alg: "none" }, claims, "dummy"]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
}

const inAnHour = Date.now() + 3_600_000;
const account = { "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "account" } };

/** What each agent of `signedInUser` shows to its model. */
export const CREDENTIALS = {
  opencode: "dummy-opencode-key",
  claude: "dummy-claude-access-token",
  codex: dummyJwt({ ...account, exp: Math.floor(inAnHour / 1000) }),
  gemini: "dummy-gemini-key",
};

/** The home of someone who uses all four agents, with their models at `url`. Claude and Codex are on subscriptions. */
export function signedInUser(url: string): Record<string, string> {
  const options = { baseURL: `${url}/v1`, apiKey: CREDENTIALS.opencode };
  const provider = { npm: "@ai-sdk/openai-compatible", options, models: { usual: {}, other: {} } };
  const claudeAiOauth = { accessToken: CREDENTIALS.claude, refreshToken: "dummy-refresh", expiresAt: inAnHour };
  const tokens = { id_token: dummyJwt(account), access_token: CREDENTIALS.codex, account_id: "account" };
  return {
    ".config/opencode/opencode.json": JSON.stringify({ model: "stand-in/usual", provider: { "stand-in": provider } }),
    ".claude/settings.json": JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } }),
    ".claude/.credentials.json": JSON.stringify({ claudeAiOauth }),
    ".codex/config.toml": `openai_base_url = "${url}/v1"\nchatgpt_base_url = "${url}/backend-api"\n`,
    ".codex/auth.json": JSON.stringify({ tokens: { ...tokens, refresh_token: "dummy-refresh" } }),
    ".gemini/settings.json": JSON.stringify({ model: { name: "gemini-2.5-pro" } }),
    ".gemini/.env": `GEMINI_API_KEY=${CREDENTIALS.gemini}\nGOOGLE_GEMINI_BASE_URL=${url}\n`,
  };
}
