import { isIP } from "node:net";

const webPorts = [80, 443];

/** Whether a policy's hosts let a process connect to `host` on `port`. */
export function allowsHost(hosts: readonly string[], host: string, port: number): boolean {
  const name = host.toLowerCase();
  return hosts.some((entry) => {
    if (entry === "*") return isName(name);
    const [pattern = "", onlyPort] = entry.toLowerCase().split(":");
    const matchesName = pattern.startsWith("*.") ? isName(name) && name.endsWith(pattern.slice(1)) : name === pattern;
    return matchesName && (onlyPort ? Number(onlyPort) === port : webPorts.includes(port));
  });
}

/** The entry that would allow this connection. */
export function hostEntry(host: string, port: number): string {
  return webPorts.includes(port) ? host.toLowerCase() : `${host.toLowerCase()}:${port}`;
}

/** The proxy checks where a name leads, but dials an address as it is, in any of its spellings. */
function isName(host: string): boolean {
  const url = `http://${host}`;
  return /^[\w.-]+$/.test(host) && URL.canParse(url) && !isIP(new URL(url).hostname);
}
