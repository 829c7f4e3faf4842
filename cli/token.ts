import { type Command, InvalidArgumentError } from "commander";
import type { Scope } from "@/lib/domain/people";
import { DEFAULT_DAYS } from "@/lib/domain/tokens";
import { print, printJson, table } from "./print/terminal";

export function addTokenCommands(program: Command): void {
  const token = program.command("token").description("manage API tokens");
  token
    .command("create")
    .description("print a new token; no token can decide")
    .requiredOption("--user <email>", "the account that the token acts as")
    .option("--name <name>", "what it is for")
    .option("--scope <scopes...>", "read, write (request, answer, comment), or review alone (default: read write)")
    .option("--expires <days>", `the days until it expires, or "never" (default: ${DEFAULT_DAYS})`, checkDays)
    .action(printToken);
  token
    .command("list")
    .description("list tokens, without their secrets")
    .option("--user <email>", "only this account's")
    .option("--json", "print JSON")
    .action(printTokens);
  token.command("revoke <id>").description('end a token at once, by its ID in "token list"').action(revoke);
}

function checkDays(text: string): string {
  if (/^(\d+d?|never)$/.test(text)) return text;
  throw new InvalidArgumentError('Give a number of days, or "never".');
}

async function printToken(options: { user: string; name?: string; scope?: string[]; expires?: string }): Promise<void> {
  const { user, name, scope, expires = String(DEFAULT_DAYS) } = options;
  const { createToken } = await import("@/lib/auth/tokens");
  const scopes = scope?.flatMap((word) => word.match(/[^\s,]+/g) ?? []) as Scope[] | undefined;
  const days = expires === "never" ? null : Number.parseInt(expires, 10);
  console.log(await createToken(user, { name, scopes, days }));
}

async function printTokens({ user, json }: { user?: string; json?: boolean }): Promise<void> {
  const { listTokens } = await import("@/lib/queries/tokens");
  const tokens = (await listTokens()).filter((token) => !user || token.user === user.trim().toLowerCase());
  if (json) return printJson({ items: tokens });
  if (tokens.length === 0) return print("No tokens.");
  const day = (time: string | null): string => time?.slice(0, 10) ?? "never";
  const rows = tokens.map((token) => [
    token.id,
    token.user,
    token.scopes.join(","),
    token.expired ? "expired" : day(token.expiresAt),
    day(token.lastUsedAt),
    token.name,
  ]);
  print(table([["ID", "USER", "SCOPES", "EXPIRES", "LAST USED", "NAME"], ...rows]));
}

async function revoke(id: string): Promise<void> {
  const { revokeToken } = await import("@/lib/commands/people/manage-tokens");
  print(`Revoked ${(await revokeToken({ role: "admin" }, id)).id}.`);
}
