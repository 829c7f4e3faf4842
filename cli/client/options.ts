import { type Command, Option } from "commander";

export interface ServerOptions {
  url: string;
  token?: string;
}

export function withServerOptions(command: Command): Command {
  const url = new Option("--url <url>", "the dashboard's address").env("COUNTERSIGN_URL");
  const token = new Option("--token <token>", "an API token; other users can see an option, so prefer the variable");
  return command.addOption(url.default("http://127.0.0.1:4870")).addOption(token.env("COUNTERSIGN_TOKEN"));
}
