import { type Command, Option } from "commander";

export function addRecordCommands(program: Command): void {
  program
    .command("verify")
    .description("check, offline, that each commit that names a task is the change that was accepted")
    .argument("<range>", "the commits, as git names them: origin/main..HEAD, or HEAD for all of its history")
    .requiredOption("--key <file>", 'the public keys, from "countersign key export"')
    .option("--repo <path>", "a clone, with refs/notes/countersign fetched", ".")
    .option("--require", "also fail on a commit that has no record, other than a clean merge")
    .option("--branch <name>", "also fail on a change that was accepted for another branch")
    .option("--json", "print each commit's result and statement as JSON")
    .action(async (range, options) => (await import("./record/verify")).verify(range, options));

  const key = program.command("key").description("manage the key that signs the record of each landing");
  key
    .command("export")
    .description("print the public key, then those that it replaced")
    .action(async () => (await import("./record/key")).exportKeys());
  key
    .command("rotate")
    .description("sign with a new key from now on; earlier records stay valid")
    .action(async () => (await import("./record/key")).rotate());

  program
    .command("notes")
    .description("manage the git notes that hold the records")
    .command("restore <repository>")
    .description("write each record whose note is missing or differs, from the database")
    .action(async (name) => (await import("./record/notes")).restoreNotes(name));

  const audit = program.command("audit").description("export the audit log, and check the tasks' histories");
  audit
    .command("export")
    .description("print every decision and every change to settings and people, newest first")
    .addOption(new Option("--format <format>", "the form to print it in").choices(["csv", "json"]).default("csv"))
    .action(async (options) => (await import("./record/audit")).exportLog(options));
  audit
    .command("check")
    .description("check each task against its chain of events and its signed record; exit 1 names what was altered")
    .option("--repo <path>", "also check against the records in this clone's notes")
    .action(async (options) => (await import("./record/audit")).check(options));
}
