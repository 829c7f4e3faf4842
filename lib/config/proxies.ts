import { BlockList, isIPv6 } from "node:net";
import { Fault } from "@/lib/domain/reasons";

/** Whether the peer is a proxy on another machine, or in another container, that may say who its client is. */
export function isTrustedProxy(peer: string): boolean {
  return trustedProxies().check(peer, familyOf(peer));
}

export function trustedProxies(): BlockList {
  const list = new BlockList();
  for (const entry of process.env.COUNTERSIGN_TRUSTED_PROXIES?.match(/[^\s,]+/g) ?? []) {
    const [, address = "", bits] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? [];
    try {
      if (bits) list.addSubnet(address, Number(bits), familyOf(address));
      else list.addAddress(address, familyOf(address));
    } catch {
      throw new Fault(
        "setup.proxies",
        `COUNTERSIGN_TRUSTED_PROXIES holds ${entry}; list addresses or ranges, such as 10.0.0.5 or 172.16.0.0/12.`,
      );
    }
  }
  return list;
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIPv6(address) ? "ipv6" : "ipv4";
}
