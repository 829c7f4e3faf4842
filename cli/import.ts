import type { Command } from "commander";
import type { ImportOptions } from "./import/move-in";

export function addImportCommands(program: Command): void {
  program
    .command("import")
    .summary("move in from opencode-android-orchestrator")
    .description(
      "Read automation/config.json into the repository's settings, and automation/tasks/*.json with their plans " +
        "into tasks at the proposal gate. No approval is imported, and importing again doubles nothing. " +
        "It exits with 1 if a file could not be read; the others are imported all the same.",
    )
    .argument("<path>", "the git repository; it is added if it is new here")
    .option("--repo <name>", "its name here (default: the one that it has, or else its folder's)")
    .option("--user <email>", "the tasks' requester (default: the first admin)")
    .option("--all", "also import contracts whose work is on the target branch already")
    .option("--json", "print JSON")
    .action(run);
}

async function run(path: string, options: ImportOptions & { json?: boolean }): Promise<void> {
  const [{ moveIn }, { printReport }] = await Promise.all([import("./import/move-in"), import("./import/report")]);
  const report = await moveIn(path, options);
  printReport(report, options.json);
  if (report.failures.length > 0) process.exitCode = 1;
}
