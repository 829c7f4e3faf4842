import { type Command, InvalidArgumentError, Option } from "commander";
import { isFault } from "@/lib/domain/reasons";
import { STATE_NAMES } from "@/lib/domain/task/states";
import { withServerOptions } from "./client/options";
import { inert, printJson } from "./print/terminal";
import type * as Actions from "./task/actions";
import { EXIT_HELP, exitOnFault } from "./task/exit-codes";

const EXAMPLES = `
Examples:
  countersign task new "percentOf(1, 4) should be 25" --watch
  countersign task new --repo app --file request.md --json
  git log -1 --format=%B | countersign task new --profile read`;

export function addTaskCommands(program: Command): void {
  const task = withServerOptions(program.command("task"))
    .description("request and follow tasks, over the API; decisions are made in the browser")
    .option("--json", "print JSON, for errors too")
    .addHelpText("afterAll", EXIT_HELP);
  const add = (usage: string, description: string, action: keyof typeof Actions): Command =>
    task
      .command(usage)
      .description(description)
      .action((...args) => run(action, args.at(-1)));

  add("new [request...]", "request a change, given in words, in a file or on standard input", "create")
    .option("-f, --file <file>", "read the request from this file; - is standard input")
    .option("--repo <name>", "the repository (default: the one that holds this folder, or the only one)")
    .addOption(
      new Option("--profile <profile>", "what it may touch (default: edit)").choices(["read", "edit", "risky"]),
    )
    .option("--priority <number>", "from -1000 to 1000; a higher one starts first (default: 0)", wholeNumber(-1000))
    .option("--depends-on <id>", "a task that must land first; repeat it, or use commas", collect)
    .option("--not-before <time>", "coding waits until then, such as 2030-01-31T22:00:00+01:00")
    .option("--planner <agent>", "an agent in place of the repository's")
    .option("--coder <agent>", "likewise")
    .option("--reviewer <agent>", "likewise")
    .option("--supervisor <agent>", "likewise")
    .option("--key <key>", "sending the same request with this key again makes no second task")
    .option("-w, --watch", "then watch it")
    .addHelpText("after", EXAMPLES);
  add("list [words...]", "list tasks, newest first; words search the ID, title and request", "list")
    .option("--state <state>", `one of ${STATE_NAMES.join(", ")}`)
    .option("--repo <name>", "only this repository's")
    .option("--assignee <email>", "only those assigned to this person")
    .option("--limit <count>", "the most to list", wholeNumber(1), 50);
  add("show <id> [evidence]", "show a task, or print a piece of its evidence, such as diff.patch", "show").option(
    "--round <round>",
    "the evidence of this round (default: the latest)",
  );
  add("watch <id>", "print a task's progress until it ends or stops", "watch")
    .addOption(new Option("--until <when>", "with person, also end at a gate or a question").choices(["end", "person"]))
    .option("--timeout <seconds>", "give up after this long", wholeNumber(1))
    .option("--activity", "also print what agents and builds say");
  add("answer <id> <answer...>", "answer the planner's questions", "answer");
  add("open <id>", "open a task in the browser, and print its address", "open");
}

async function run(action: keyof typeof Actions, command: Command): Promise<void> {
  const options = command.optsWithGlobals<Actions.Options>();
  try {
    const [actions, { Server }] = await Promise.all([import("./task/actions"), import("./client/server")]);
    await actions[action](new Server(options), command.args, options);
  } catch (error) {
    if (!isFault(error)) throw error;
    if (options.json) printJson({ error: { code: error.code, message: error.message } });
    console.error(inert(error.message));
    process.exitCode = exitOnFault(error.code);
  }
}

function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^[+-]?\d+$/.test(text) && Number(text) >= least && Number(text) <= 1_000_000) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to 1000000.`);
  };
}

function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((id) => id.trim().toUpperCase())];
}
