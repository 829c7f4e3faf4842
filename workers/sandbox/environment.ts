import { delimiter, dirname, isAbsolute, join } from "node:path";
import { realPaths } from "./paths";

/** Variables that name a toolchain or a certificate store. What they point at stays readable. */
export const locationVariables = [
  "JAVA_HOME",
  "ANDROID_HOME",
  "ANDROID_SDK_ROOT",
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "SSL_CERT_DIR",
  "CURL_CA_BUNDLE",
  "REQUESTS_CA_BUNDLE",
  "GIT_SSL_CAINFO",
];

const proxyVariables = ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);

/** All that a confined process learns of our environment. Links are resolved, since one may lie in a hidden folder. */
export function baseEnvironment(home: string): Record<string, string> {
  const locale = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
  const locations = locationVariables.flatMap((name) => realPaths([process.env[name]]).map((path) => [name, path]));
  return {
    ...Object.fromEntries(locations),
    PATH: searchPath().join(delimiter),
    LANG: locale,
    LC_ALL: locale,
    HOME: home,
    TMPDIR: join(home, "tmp"),
  };
}

export function searchPath(): string[] {
  return realPaths([...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute), dirname(process.execPath)]);
}

/** The machine's own proxy, through which the sandbox's proxy goes out. */
export function outerProxy(): Record<string, string> {
  return Object.fromEntries(proxyVariables.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}
