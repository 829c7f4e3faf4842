import { hostSchema } from "./contract/paths";
import type { Reason } from "./reasons";

/** The stops that a build can cause. Others may quote an agent. */
const FROM_BUILD = /^(setup|baseline|red|green|tests|landing)\./;

/** The end of a clause about a build, such as "The build broke". Empty when no host was denied. */
export function denialOf(hosts: readonly string[]): string {
  return hosts.length > 0 ? `, and was denied access to ${hosts.join(", ")} (see dependencyHosts)` : "";
}

/** The hosts that a reason names. Test code can ask for any host, so only an admin may allow one. */
export function deniedHostsIn({ code, message }: Reason): string[] {
  if (!FROM_BUILD.test(code)) return [];
  const lists = [...message.matchAll(/was denied access to ([^()]+) \(see dependencyHosts\)/g)];
  const hosts = lists.flatMap(([, list = ""]) => list.split(", "));
  return [...new Set(hosts)].filter((host) => !host.includes("*") && hostSchema.safeParse(host).success);
}
