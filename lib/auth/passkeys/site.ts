import { isIP } from "node:net";
import { publicUrl } from "@/lib/config/environment";
import { Fault } from "@/lib/domain/reasons";
import { isLoopback } from "../origin";

/** Why passkeys cannot be used on a page opened at `origin`, and where they can. */
export function siteObstacle(origin: string): string | null {
  const published = publicUrl();
  if (published && published !== origin && isFit(new URL(published))) {
    return `Passkeys belong to this dashboard's public address; open ${published} instead.`;
  }
  const url = new URL(origin);
  if (isFit(url)) return null;
  if (isLoopback(url.hostname)) {
    url.hostname = "localhost";
    return `Browsers allow no passkeys at an IP address; open ${url.origin} instead, and sign in there.`;
  }
  return "Browsers allow passkeys only at localhost, or over https at a host name; start Countersign behind such an address, with --public-url.";
}

/** The name that passkeys used at `origin` are bound to. */
export function requireSite(origin: string): string {
  const obstacle = siteObstacle(origin);
  if (obstacle) throw new Fault("forbidden.passkey", obstacle);
  return new URL(origin).hostname;
}

function isFit({ protocol, hostname }: URL): boolean {
  const isName = !isIP(hostname) && !hostname.startsWith("[");
  return isName && (protocol === "https:" || /(^|\.)localhost$/.test(hostname));
}
