import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Fault } from "@/lib/domain/reasons";

const DRAIN_MS = 1500;

export async function listen(port: number, host: string): Promise<Server> {
  // Longer than a proxy keeps an idle connection, so that it never sends on one that we are closing.
  const server = createServer({ keepAliveTimeout: 125_000 }).listen(port, host);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    throw new Fault("setup.port", whyNot(error.code, port, host));
  });
  return server;
}

/** An address at which this machine reaches the server. */
export function localUrl({ address, family, port }: AddressInfo): string {
  if (address === "0.0.0.0" || address === "::") return `http://127.0.0.1:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}

/** Lets requests finish for a moment, then cuts the rest: event streams never end by themselves. */
export async function drain(server: Server): Promise<void> {
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), "close");
  clearTimeout(deadline);
}

function whyNot(code: string | undefined, port: number, host: string): string {
  if (code === "EADDRINUSE")
    return `Port ${port} is already in use; stop what is using it, or choose another with --port.`;
  if (code === "EACCES") return `This user may not listen on port ${port}; choose one above 1023 with --port.`;
  return `This machine cannot listen on ${host} (${code}); pass one of its own addresses to --host.`;
}
