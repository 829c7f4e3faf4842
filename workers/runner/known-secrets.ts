import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { forgeTokens, type RunnerConfig } from "@/lib/config/runner";
import { isSecretFile } from "@/lib/domain/contract/protected";
import { secretValuesIn, secretValuesOf } from "@/lib/domain/secrets/values";
import type { Repository } from "@/lib/store/repositories";
import { availableAgents, secretsOf } from "@/workers/agents/catalog";
import { chosenProperties } from "@/workers/toolchains/gradle/home-inputs";

/** The values that must be redacted wherever they turn up: agents' credentials, and those in secret files and home inputs. */
export async function knownSecrets(config: RunnerConfig, { path, overrides, detected }: Repository): Promise<string[]> {
  const atRoot = (await readdir(path).catch(() => [])).filter(isSecretFile);
  const files = new Set([...atRoot, ...(detected?.secretFiles ?? []), ...(overrides.copyFiles ?? [])]);
  const texts = await Promise.all([...files].map((file) => readFile(join(path, file), "utf8").catch(() => "")));
  const values = texts.filter((text) => !text.includes("\0")).flatMap(secretValuesIn);
  const given = secretValuesOf(await chosenProperties(overrides.homeInputs));
  return [...new Set([...availableAgents(config).flatMap(secretsOf), ...forgeTokens(config), ...values, ...given])];
}
