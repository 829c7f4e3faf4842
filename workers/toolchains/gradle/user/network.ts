import { realPaths } from "@/workers/sandbox/paths";
import { only, type Properties } from "../properties";
import { userProperties } from "./properties";

/** The proxy that the user's own Gradle goes through, as the variables that the sandbox's proxy follows. */
export async function userProxy(): Promise<Record<string, string>> {
  const settings = await systemProperties();
  const proxies = ["http", "https"].flatMap((scheme) => {
    const [host, port = scheme === "http" ? "80" : "443", user, password = ""] = [
      "Host",
      "Port",
      "User",
      "Password",
    ].map((part) => settings[`${scheme}.proxy${part}`]?.trim() || undefined);
    const login = user ? `${encodeURIComponent(user)}:${encodeURIComponent(password)}@` : "";
    return host ? [[`${scheme.toUpperCase()}_PROXY`, `http://${login}${host}:${port}`]] : [];
  });
  if (proxies.length === 0) return {};
  const direct = ["http", "https"].flatMap((scheme) => settings[`${scheme}.nonProxyHosts`]?.split("|") ?? []);
  return { ...Object.fromEntries(proxies), NO_PROXY: direct.join(",") };
}

/** Lines for a slot's gradle.properties. In a sandbox, the proxy and its password stay outside. */
export async function networkProperties(isSandboxed: boolean): Promise<Properties> {
  const settings = await systemProperties();
  const store = storeIn(settings);
  const trust: Properties = store ? { ...only(settings, (name) => name.startsWith(TRUST)), [TRUST]: store } : {};
  const proxy = isSandboxed ? {} : only(settings, (name) => /^https?\.(proxy|nonProxy)/.test(name));
  return Object.fromEntries(
    Object.entries({ ...trust, ...proxy }).map(([name, value]) => [`systemProp.${name}`, value]),
  );
}

export async function trustStore(): Promise<string | undefined> {
  return storeIn(await systemProperties());
}

const TRUST = "javax.net.ssl.trustStore";

/** Not one that also holds the user's own key. */
function storeIn(settings: Properties): string | undefined {
  const [store] = realPaths([settings[TRUST]?.trim()]);
  return realPaths([settings["javax.net.ssl.keyStore"]?.trim()])[0] === store ? undefined : store;
}

/** From every place where people set them for Gradle. The last one wins. */
async function systemProperties(): Promise<Properties> {
  const properties = await userProperties();
  const { JAVA_TOOL_OPTIONS, JAVA_OPTS, GRADLE_OPTS } = process.env;
  const options = [JAVA_TOOL_OPTIONS, JAVA_OPTS, GRADLE_OPTS, properties["org.gradle.jvmargs"]].join(" ");
  const words = (options.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}`);
  const pairs = [...words, ...lines].map((text) => /^(?:-D|systemProp\.)([^=]+)=(.*)$/s.exec(text)?.slice(1));
  return Object.fromEntries(pairs.filter((pair) => pair !== undefined));
}
