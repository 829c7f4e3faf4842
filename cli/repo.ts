import type { Command } from "commander";
import type { Overrides } from "@/lib/domain/settings";

const OPERATOR = { role: "admin" } as const;

export function addRepoCommands(program: Command): void {
  const repo = program.command("repo").description("add and configure repositories");
  repo
    .command("add")
    .description("add a git repository")
    .argument("<path>", "where it is on the runner's machine")
    .requiredOption("--name <name>", "what people call it in requests")
    .option("--settings <file>", "JSON that overrides what is detected")
    .option("--runner <name>", "the runner that serves it, where there are several")
    .action(add);
  repo
    .command("set")
    .description("change a repository's settings; those that the file leaves out stay as they are")
    .argument("<name>")
    .requiredOption("--settings <file>", "JSON with the settings to change")
    .action(async (name: string, { settings }: { settings: string }) =>
      change(name, await readSettings(settings), `Changed the settings of ${name}.`),
    );
  repo
    .command("pause")
    .description("let no task start planning or coding; those under way go on")
    .argument("<name>")
    .action((name: string) => change(name, { paused: true }, `Paused ${name}. Tasks that are under way go on.`));
  repo
    .command("resume")
    .description("let tasks start again")
    .argument("<name>")
    .action((name: string) => change(name, { paused: false }, `Resumed ${name}.`));
}

async function add(given: string, options: { name: string; settings?: string; runner?: string }): Promise<void> {
  const { runner } = options;
  const settings = options.settings ? await readSettings(options.settings) : {};
  const { inspectRepository } = await import("@/workers/git/inspect");
  const { path, targetBranch } =
    runner !== undefined && (await isElsewhere(runner))
      ? { path: given, targetBranch: settings.targetBranch }
      : await inspectRepository(given, settings.targetBranch);
  const { addRepository } = await import("@/lib/commands/people/configure-repository");
  const addition = { name: options.name, path, runner, settings: { ...settings, targetBranch } };
  const { name } = await addRepository(OPERATOR, addition);
  const lands = targetBranch ? `, which lands on ${targetBranch}` : "";
  console.log(`Added ${name}${lands}. The worker asks its build for the rest of its settings.`);
}

/** A mistyped name is refused, since the repository would wait for that runner for ever. */
async function isElsewhere(runner: string): Promise<boolean> {
  const { readRunnerConfig } = await import("@/lib/config/runner");
  const { listRunners } = await import("@/lib/queries/runner");
  const { Fault } = await import("@/lib/domain/reasons");
  const here = readRunnerConfig().name;
  const known = new Set([here, ...(await listRunners()).map(({ name }) => name)]);
  if (known.has(runner)) return runner !== here;
  const fix = `start it once, or choose one of ${[...known].join(", ")}`;
  throw new Fault("missing.runner", `No runner named "${runner}" has reported; ${fix}.`);
}

async function change(name: string, settings: Overrides, done: string): Promise<void> {
  const { changeRepository } = await import("@/lib/commands/people/configure-repository");
  await changeRepository(OPERATOR, name, { settings });
  console.log(done);
}

/** Checked, but with no default filled in: that would undo what the file leaves out. */
async function readSettings(file: string): Promise<Overrides> {
  const { readJsonFile } = await import("@/lib/config/json-file");
  const { parseInput } = await import("@/lib/domain/reasons");
  const { overridesSchema } = await import("@/lib/domain/settings");
  const settings = readJsonFile(file);
  parseInput(overridesSchema, settings, file);
  return settings as Overrides;
}
