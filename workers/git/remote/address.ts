import { Fault } from "@/lib/domain/reasons";
import { inCheckout } from "../places";
import { tryGit } from "../run";
import { type Remote, withoutCredentials } from "./reach";

/** Where a repository is on the network. */
export interface Address {
  hostname: string;
  /** With the port, if git reaches it over HTTP on one. */
  webHost: string;
  /** Such as `team/app`. */
  path: string;
}

/** Where the remote pushes to, without credentials. Throws unless that is the one repository that it fetches from. */
export async function pushUrl(remote: Remote): Promise<string> {
  const { name, source } = remote;
  const [[fetched], [pushed, ...more]] = await Promise.all([urlsOf(remote), urlsOf(remote, "--push", "--all")]);
  if (!fetched || !pushed) {
    const fix = 'add it, or change the setting "remote"';
    throw new Fault("setup.remote", `${source} has no remote "${name}"; ${fix}, then retry.`);
  }
  if (more.length === 0 && identityOf(pushed) === identityOf(fetched)) return pushed;
  const fix = "use a remote that fetches from and pushes to one repository";
  throw new Fault("setup.remote", `${name} also or only pushes to ${more[0] ?? pushed}; ${fix}, then retry.`);
}

/** Empty when there is no such remote. */
export async function urlsOf({ source, name }: Remote, ...options: string[]): Promise<string[]> {
  const { stdout } = await tryGit(inCheckout(source), ["remote", "get-url", ...options, name]);
  return withoutCredentials(stdout.toString()).split("\n").filter(Boolean);
}

/** Null for a folder. To git, `host:path` with no slash before the colon is an SSH address. */
export function addressOf(remoteUrl: string): Address | null {
  const text = remoteUrl.replace(/^([^/:]+):(?!\/\/)\/?/, "ssh://$1/");
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url?.hostname) return null;
  const hostname = url.hostname.toLowerCase();
  const path = url.pathname.replace(/^\/+|(\.git)?\/*$/g, "");
  return { hostname, webHost: url.protocol.startsWith("http") ? url.host : hostname, path };
}

/** The same for a repository's HTTP and SSH addresses. The public forges also serve SSH on port 443, under a prefix. */
function identityOf(remoteUrl: string): string {
  const address = addressOf(remoteUrl);
  return address ? `${address.hostname.replace(/^(alt)?ssh\./, "")}/${address.path}` : remoteUrl;
}
