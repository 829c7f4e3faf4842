import { existsSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { trustedForwarding } from "@/lib/auth/origin";
import { log } from "@/lib/config/log";
import { packageRoot } from "@/lib/config/package-root";
import { Fault } from "@/lib/domain/reasons";
import { localUrl } from "./listen";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const UNKNOWN_HOST = {
  code: "forbidden.host",
  message: "Countersign does not answer to this host name; to use it, start Countersign with --public-url.",
};

/** Takes the server's requests from now on, and holds them until `prepared` is done and the pages are loaded. */
export async function serveDashboard(server: Server, prepared: Promise<unknown>): Promise<void> {
  const address = server.address() as AddressInfo;
  const loaded = prepared.then(() => loadNext(address));

  server.on("request", async (request, response) => {
    const { headers, socket } = request;
    logWhenAnswered(request, response);
    const forwarding = trustedForwarding({ headers, peer: socket.remoteAddress ?? "unknown", bound: address.address });
    if (!forwarding) {
      response.writeHead(403, { "Content-Type": "application/json" }).end(JSON.stringify({ error: UNKNOWN_HOST }));
      return;
    }
    Object.assign(headers, forwarding);
    const handle = await loaded;
    await handle(request, response);
  });

  await loaded;
}

/** Without the query, which is where one-use links carry their tokens. */
function logWhenAnswered({ method, url = "" }: IncomingMessage, response: ServerResponse): void {
  const began = Date.now();
  response.once("finish", () => {
    const { statusCode: status } = response;
    const level = status >= 500 ? "warn" : method === "GET" || method === "HEAD" ? "debug" : "info";
    log[level]({ method, path: url.split("?")[0], status, ms: Date.now() - began }, "A request was answered.");
  });
}

async function loadNext(address: AddressInfo): Promise<Handler> {
  if (!existsSync(join(packageRoot, ".next", "BUILD_ID"))) {
    throw new Fault("setup.build", `The dashboard is not built; run "npm run build" in ${packageRoot}.`);
  }
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // After a server action Next fetches the next page from itself, and would otherwise go by the public address.
    __NEXT_PRIVATE_ORIGIN: localUrl(address),
  });
  // Left over from another app, either would send our sign-in there.
  delete process.env.AUTH_URL;
  delete process.env.NEXTAUTH_URL;
  const { default: next } = await import("next");
  const app = next({ dev: false, dir: packageRoot, port: address.port });
  await app.prepare();
  return app.getRequestHandler();
}
