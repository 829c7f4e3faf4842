// Builds follow the registries, certificates and proxy of the runner's user, and get none of their logins.
import { stringify } from "yaml";
import { outerProxy } from "@/workers/sandbox/environment";
import type { Bench } from "../../driver";
import { writeInside } from "../../files";
import type { Runner } from "../../runner/runner";
import { mavenProxy, mavenSettings } from "./maven";
import { chosen, npmOptions, type Options, pipOptions } from "./options";

const NPM = /^((@[\w.-]+:)?registry|cafile|strict-ssl|nodedir|legacy-peer-deps)$/;
const PIP = /^((extra-)?index-url|trusted-host|cert|find-links|no-index)$/;
const VARIABLES =
  /^(PIP_((EXTRA_)?INDEX_URL|TRUSTED_HOST|CERT|FIND_LINKS|NO_INDEX|DEFAULT_TIMEOUT)|UV_(DEFAULT_INDEX|INDEX(_URL)?|NATIVE_TLS)|MVNW_REPOURL)$/;

export async function writeUserSettings(bench: Bench): Promise<void> {
  const proxy = await proxyIn(bench);
  const npm = chosen(npmOptions(), NPM);
  const lines = (options: Options): string[] => Object.entries(options).map(([name, value]) => `${name}=${value}\n`);
  const yarn = { npmRegistryServer: npm.registry, httpProxy: proxy?.href, httpsProxy: proxy?.href };
  const files = {
    ".npmrc": lines(npm).join(""),
    ".yarnrc": npm.registry ? `registry ${JSON.stringify(npm.registry)}\n` : "",
    ".yarnrc.yml": stringify({ ...yarn, enableTelemetry: false }),
    ".pip/pip.conf": `[global]\n${lines(chosen(pipOptions(), PIP)).join("")}`,
    ".m2/settings.xml": mavenSettings(proxy),
  };
  for (const [path, text] of Object.entries(files)) await writeInside(bench.place.home, path, text);
}

export function passedVariables(): Options {
  return chosen(process.env as Options, VARIABLES);
}

/** Certificates and wheels, which may lie in the user's home. */
export function namedFiles(): string[] {
  const [pip, { PIP_CERT, PIP_FIND_LINKS }] = [pipOptions(), process.env];
  const named = [npmOptions().cafile, pip.cert, pip["find-links"], PIP_CERT, PIP_FIND_LINKS];
  return named.flatMap((path) => (path?.startsWith("/") ? [path] : []));
}

/** The machine's proxy variables come first. */
export async function userProxy(): Promise<Options> {
  if (Object.keys(outerProxy()).some((name) => /^https?_/i.test(name))) return {};
  const npm = npmOptions();
  const proxy = [npm["https-proxy"], npm.proxy, pipOptions().proxy, mavenProxy()].find(
    (url) => url && URL.canParse(url),
  );
  return proxy ? { HTTP_PROXY: proxy, HTTPS_PROXY: proxy, ...(npm.noproxy && { NO_PROXY: npm.noproxy }) } : {};
}

const proxies = new WeakMap<Runner, string>();

/** Only a process in the sandbox learns its proxy's address. */
async function proxyIn({ runner, job }: Bench): Promise<URL | undefined> {
  const argv = ["/bin/sh", "-c", "printenv HTTPS_PROXY || printenv https_proxy"];
  const address = proxies.get(runner) ?? (await runner.run({ argv, env: {} }, () => {}, job.signal)).output.trim();
  proxies.set(runner, address);
  return URL.canParse(address) ? new URL(address) : undefined;
}
