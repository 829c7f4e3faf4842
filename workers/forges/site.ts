import { forgesOf, type RunnerConfig } from "@/lib/config/runner";
import { addressOf } from "@/workers/git/remote/address";
import type { Site } from "./forge";

/** The forge of a remote, by its exact host. Null for any other remote, so that no token goes to a guess. */
export function siteOf(remoteUrl: string, config: RunnerConfig): Site | null {
  const address = addressOf(remoteUrl);
  const forges = forgesOf(config);
  const host = address && [address.webHost, address.hostname].find((name) => forges.has(name));
  if (!host) return null;
  const { kind, token, url: given = `https://${host}` } = forges.get(host) ?? {};
  if (!kind || kind === "none") return null;
  const url = new URL(given).href.replace(/\/+$/, "");
  // A forge under a path has that path in its HTTP remotes, and not in its SSH ones.
  const folder = `${new URL(url).pathname.slice(1)}/`;
  const under = /^https?:/i.test(remoteUrl) && address.path.startsWith(folder);
  const project = under ? address.path.slice(folder.length) : address.path;
  return { kind, host, url, project, token, seconds: config.remotes.timeoutSeconds };
}

/** Where a person sets the forge's token. */
export function tokenSetting({ host, kind }: Site): string {
  const inFile = `forges["${host}"].token in runner.json`;
  return host === `${kind}.com` ? `COUNTERSIGN_FORGE_${kind.toUpperCase()}_TOKEN, or ${inFile}` : inFile;
}
