import { hostOf, type Variables } from "../user-settings";
import type { Provider } from "./settings";
import type { Login } from "./user-files";

/** Most of these have no address in OpenCode's catalog, because their libraries know it. The rest are the most used. */
export const knownProviders: Record<string, Provider> = {
  anthropic: { api: "https://api.anthropic.com", env: ["ANTHROPIC_API_KEY"] },
  cerebras: { api: "https://api.cerebras.ai", env: ["CEREBRAS_API_KEY"] },
  cohere: { api: "https://api.cohere.com", env: ["COHERE_API_KEY"] },
  deepinfra: { api: "https://api.deepinfra.com", env: ["DEEPINFRA_API_KEY"] },
  deepseek: { api: "https://api.deepseek.com", env: ["DEEPSEEK_API_KEY"] },
  "github-copilot": { api: "https://api.githubcopilot.com" },
  google: {
    api: "https://generativelanguage.googleapis.com",
    env: ["GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
  },
  groq: { api: "https://api.groq.com", env: ["GROQ_API_KEY"] },
  mistral: { api: "https://api.mistral.ai", env: ["MISTRAL_API_KEY"] },
  openai: { api: "https://api.openai.com", env: ["OPENAI_API_KEY"] },
  opencode: { api: "https://opencode.ai", env: ["OPENCODE_API_KEY"] },
  openrouter: { api: "https://openrouter.ai", env: ["OPENROUTER_API_KEY"] },
  perplexity: { api: "https://api.perplexity.ai", env: ["PERPLEXITY_API_KEY"] },
  togetherai: { api: "https://api.together.xyz", env: ["TOGETHER_API_KEY"] },
  vercel: { api: "https://ai-gateway.vercel.sh", env: ["AI_GATEWAY_API_KEY"] },
  xai: { api: "https://api.x.ai", env: ["XAI_API_KEY"] },
};

/** Where a provider's models are served, as the sandbox names hosts. Empty when only its library knows. */
export function hostsOf(id: string, provider: Provider, login: Login | undefined, variables: Variables): string[] {
  const address = provider.options?.baseURL || provider.api || "";
  const filled = address.replace(/\$\{(\w+)\}/g, (_, name: string) => variables[name] ?? "");
  const subscription = id === "openai" && login?.type === "oauth" ? ["chatgpt.com"] : [];
  return URL.canParse(filled) ? [hostOf(filled), ...subscription] : subscription;
}
