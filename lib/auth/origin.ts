import type { IncomingHttpHeaders } from "node:http";
import { publicUrl } from "@/lib/config/environment";
import { isTrustedProxy } from "@/lib/config/proxies";

export interface Arrival {
  headers: IncomingHttpHeaders;
  /** The other end of the socket. */
  peer: string;
  /** The address that the server is bound to. */
  bound: string;
}

type Forwarding = Record<`x-forwarded-${"host" | "proto" | "for"}`, string>;

/**
 * Next and next-auth believe `X-Forwarded-*` from anyone, so the server overwrites those headers with these.
 * Null refuses the request: a page that points its own name at 127.0.0.1 (DNS rebinding) arrives with that name as Host.
 */
export function trustedForwarding({ headers, peer, bound }: Arrival): Forwarding | null {
  if (!headers.host || !URL.canParse(`http://${headers.host}`)) return null;
  const direct = new URL(`http://${headers.host}`);
  const origin = publicUrl();
  const published = origin ? new URL(origin) : undefined;
  const isLocalName = isLoopback(direct.hostname);
  const isPublicName = direct.hostname === published?.hostname;
  if (isLoopback(bound) && !isLocalName && !isPublicName) return null;

  const isProxied = ["host", "proto", "for"].some((name) => `x-forwarded-${name}` in headers);
  const isPublic = published && (isProxied || direct.host === published.host || headers.origin === origin);
  const { host, protocol } = isPublic ? published : direct;
  // Only a proxy that is on this machine or was named is believed, and only for the entry that it added itself.
  const behindProxy =
    isPublic &&
    (isLoopback(peer) || isTrustedProxy(peer)) &&
    headers["x-forwarded-for"]?.toString().split(",").at(-1)?.trim();
  return {
    "x-forwarded-host": host,
    "x-forwarded-proto": protocol.slice(0, -1),
    "x-forwarded-for": behindProxy || peer,
  };
}

/** The origin that the browser used. `request.url` is no guide in a route: Next rewrites 127.0.0.1 to localhost. */
export function originOf({ headers, url }: Pick<Request, "headers" | "url">): string {
  const host = headers.get("x-forwarded-host");
  return host ? `${headers.get("x-forwarded-proto")}://${host}` : new URL(url).origin;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/.test(host);
}
