import type { Command } from "commander";
import type { Overrides } from "@/lib/domain/settings";

const OPERATOR = { role: "admin" } as const;

export function addRepoCommands(program: Command): void {
  const repo = program.command("repo").description("add and configure repositories");
  repo
    .command("add")
    .description("add a git repository that builds with Gradle")
    .argument("<path>", "where it is on this machine")
    .requiredOption("--name <name>", "what people call it in requests")
    .option("--settings <file>", "JSON that overrides what is detected")
    .action(add);
  repo
    .command("set")
    .description("change a repository's settings; those that the file leaves out stay as they are")
    .argument("<name>")
    .requiredOption("--settings <file>", "JSON with the settings to change")
    .action(set);
}

async function add(given: string, options: { name: string; settings?: string }): Promise<void> {
  const settings = options.settings ? await readSettings(options.settings) : {};
  const { inspectRepository } = await import("@/workers/git/inspect");
  const { path, targetBranch } = await inspectRepository(given, settings.targetBranch);
  const { addRepository } = await import("@/lib/commands/people/configure-repository");
  const { name } = await addRepository(OPERATOR, { name: options.name, path, settings: { ...settings, targetBranch } });
  console.log(`Added ${name}, which lands on ${targetBranch}. The worker asks Gradle for the rest of its settings.`);
}

async function set(name: string, options: { settings: string }): Promise<void> {
  const { changeRepository } = await import("@/lib/commands/people/configure-repository");
  await changeRepository(OPERATOR, name, { settings: await readSettings(options.settings) });
  console.log(`Changed the settings of ${name}.`);
}

async function readSettings(file: string): Promise<Overrides> {
  const { readJsonFile } = await import("@/lib/config/json-file");
  const { parseInput } = await import("@/lib/domain/reasons");
  const { overridesSchema } = await import("@/lib/domain/settings");
  return parseInput(overridesSchema, readJsonFile(file), file);
}
