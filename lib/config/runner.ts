import { existsSync } from "node:fs";
import { availableParallelism, hostname, totalmem } from "node:os";
import { isAbsolute, join } from "node:path";
import { z } from "zod";
import { hostSchema } from "@/lib/domain/contract/paths";
import { parseInput } from "@/lib/domain/reasons";
import { dataDir } from "./environment";
import { readJsonFile } from "./json-file";

/** How long a worker has to end its agents and builds. */
export const WORKER_STOP_MS = 10_000;

const shared = {
  model: z.string().min(1).optional(),
  env: z.record(z.string(), z.string()).default({}),
  allowRead: z.array(z.string().refine(isAbsolute, "expected an absolute path")).default([]),
  allowHosts: z.array(hostSchema).default([]),
};
const presetAgent = z.strictObject({ preset: z.enum(["opencode", "claude", "codex", "gemini"]), ...shared });
const commandAgent = z.strictObject({
  command: z.string('expected a "command", or a "preset" in its place').min(1),
  args: z.array(z.string()).default([]),
  ...shared,
});
export type AgentConfig = z.infer<typeof presetAgent> | z.infer<typeof commandAgent>;

/** A plain union would only say "invalid input"; choosing the shape first names the field that is wrong. */
const agentSchema = z.looseObject({}).transform((agent, context): AgentConfig => {
  const parsed = ("preset" in agent ? presetAgent : commandAgent).safeParse(agent);
  for (const { path, message } of parsed.error?.issues ?? []) context.addIssue({ code: "custom", path, message });
  return parsed.data ?? z.NEVER;
});

const forgeSchema = z.strictObject({
  kind: z.enum(["github", "gitlab", "none"]).optional(),
  url: z
    .url({ protocol: /^https?$/, error: "expected the forge's address, such as https://git.example.com" })
    .optional(),
  token: z.string().trim().min(1).optional(),
  /** The name of an environment variable that holds the token. */
  tokenEnv: z.string().min(1).optional(),
});
export type ForgeConfig = z.infer<typeof forgeSchema>;

/** What is known without an entry in `forges`. */
const PUBLIC_FORGES: Record<string, ForgeConfig> = {
  "github.com": { kind: "github", tokenEnv: "COUNTERSIGN_FORGE_GITHUB_TOKEN" },
  "gitlab.com": { kind: "gitlab", tokenEnv: "COUNTERSIGN_FORGE_GITLAB_TOKEN" },
};

const forgesSchema = z
  .record(z.string().regex(/^[\w.-]+(:\d+)?$/), forgeSchema, "expected hosts, such as git.example.com, as its keys")
  .superRefine((forges, context) => {
    for (const [host, { kind }] of Object.entries(forges)) {
      if (kind || host.toLowerCase() in PUBLIC_FORGES) continue;
      context.addIssue({ code: "custom", path: [host, "kind"], message: 'expected "github" or "gitlab"' });
    }
  });

const runnerSchema = z.strictObject({
  name: z
    .string()
    .trim()
    .regex(/^\P{Cc}{1,200}$/u, "expected a name of one line")
    .default(hostname),
  slots: z.int().min(1).max(64).default(slotsThatFit),
  sandbox: z.enum(["required", "off"]).default("required"),
  agents: z.record(z.string().min(1), agentSchema).default({}),
  forges: forgesSchema.default({}),
  remotes: z
    .strictObject({
      pollSeconds: z.number().positive().max(3600).default(30),
      timeoutSeconds: z.int().min(1).max(3600).default(120),
    })
    .prefault({}),
  limits: z
    .strictObject({ taskMegabytes: z.int().min(1).default(20_000), slotMegabytes: z.int().min(1).default(30_000) })
    .prefault({}),
});
export type RunnerConfig = z.infer<typeof runnerSchema>;

/** The optional `runner.json` of the data folder, as it is now. */
export function readRunnerConfig(): RunnerConfig {
  const path = join(dataDir(), "runner.json");
  return parseInput(runnerSchema, existsSync(path) ? readJsonFile(path) : {}, path);
}

/** Each forge by its host in lower case, with its token looked up. */
export function forgesOf({ forges }: RunnerConfig): Map<string, ForgeConfig> {
  const named = Object.entries(forges).map(([host, forge]) => [host.toLowerCase(), forge] as const);
  return new Map(
    [...Object.entries(PUBLIC_FORGES), ...named].map(([host, given]) => {
      const forge = { ...PUBLIC_FORGES[host], ...given };
      return [host, { ...forge, token: forge.token ?? (process.env[forge.tokenEnv ?? ""]?.trim() || undefined) }];
    }),
  );
}

export function forgeTokens(config: RunnerConfig): string[] {
  return [...forgesOf(config).values()].flatMap(({ token }) => token ?? []);
}

/** A core and 4 GiB each, which a Gradle daemon with its compilers and tests can fill. */
function slotsThatFit(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / 2 ** 32), 8));
}
