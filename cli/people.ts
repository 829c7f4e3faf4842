import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { signInProviders } from "@/lib/config/sign-in";
import { ROLES, type Role } from "@/lib/domain/people";
import { Fault } from "@/lib/domain/reasons";
import { addTokenCommands } from "./token";

export function addPeopleCommands(program: Command): void {
  // A half-configured provider stops the dashboard from starting, not people from signing in.
  program.hook("preAction", (_, command) => void (["start", "web"].includes(command.name()) && signInProviders()));

  const user = program.command("user").description("manage accounts");
  user
    .command("add <email>")
    .description("create an account")
    .addOption(new Option("--role <role>", "what the user may do").choices(ROLES).makeOptionMandatory())
    .option("--name <name>", "the name on approvals and in commits (default: the address up to its @)")
    .requiredOption("--password-stdin", "read the password from standard input")
    .action(addUser);
  user
    .command("reset <email>")
    .description("print a link that sets a new password, and works once")
    .option("--public-url <url>", "the address at which you open the dashboard (default: http://127.0.0.1:4870)")
    .action(printResetLink);

  addTokenCommands(program);
}

async function addUser(email: string, { role, name }: { role: Role; name?: string }): Promise<void> {
  if (process.stdin.isTTY) {
    throw new Fault("input.password", "A password typed here would show on the screen; pipe it into this command.");
  }
  const password = (await text(process.stdin)).replace(/\r?\n$/, "");
  const { createUser } = await import("@/lib/auth/users");
  const user = await createUser({ email, name, role, password });
  console.log(`Added ${user.email} as ${user.role}.`);
}

async function printResetLink(email: string, { publicUrl }: { publicUrl?: string }): Promise<void> {
  if (publicUrl) process.env.COUNTERSIGN_PUBLIC_URL = publicUrl;
  const { issueReset } = await import("@/lib/commands/people/reset-password");
  console.log((await issueReset({ role: "admin" }, email, "http://127.0.0.1:4870")).url);
}
