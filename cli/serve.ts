import { type Command, InvalidArgumentError } from "commander";
import type { ServeOptions } from "./server/run";

export function addServeCommands(program: Command): void {
  withAddressOptions(program.command("start"))
    .description("migrate the database, then run the dashboard and one worker")
    .action(async (options: ServeOptions) => (await import("./server/run")).serve(options, "with a worker"));

  withAddressOptions(program.command("web"))
    .description("run the dashboard alone")
    .action(async (options: ServeOptions) => (await import("./server/run")).serve(options, "alone"));

  program
    .command("worker")
    .description("run the worker alone")
    .action(async () => (await import("./worker")).runWorker());
}

function withAddressOptions(command: Command): Command {
  return command
    .option("--port <port>", "the port to listen on; 0 takes a free one", parsePort, 4870)
    .option("--host <host>", "the address to listen on", parseHost, "127.0.0.1")
    .option("--public-url <url>", "the address for links and origin checks, when behind a proxy");
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Use a number from 0 to 65535.");
}

/** Node reads an empty host, as from an unset shell variable, as every interface. */
function parseHost(text: string): string {
  if (text !== "") return text;
  throw new InvalidArgumentError("Name an address, such as 127.0.0.1.");
}
