import { XMLBuilder, XMLParser } from "fast-xml-parser";
import { userFile, withoutLogin } from "./options";

interface Proxy {
  active?: string;
  host: string;
  port?: string;
  username?: string;
  password?: string;
}

interface Settings {
  mirrors?: unknown;
  activeProfiles?: unknown;
  profiles?: { profile?: Record<string, unknown>[] };
  proxies?: { proxy?: Proxy[] };
}

/** The user's mirrors and repositories, without their servers' logins or any property. Maven reads no proxy variable. */
export function mavenSettings(proxy: URL | undefined): string {
  const { mirrors, activeProfiles, profiles } = userSettings();
  const profile = profiles?.profile?.map(({ id, activation, repositories, pluginRepositories }) => {
    return { id, activation, repositories, pluginRepositories };
  });
  const via = (protocol: string, { hostname: host, port, username, password }: URL): object => {
    const login = username && { username: decodeURIComponent(username), password: decodeURIComponent(password) };
    return { id: protocol, protocol, host, port: port || 80, ...login };
  };
  const proxies = proxy && { proxy: [via("https", proxy), via("http", proxy)] };
  return withoutLogin(
    new XMLBuilder().build({ settings: { mirrors, proxies, profiles: { profile }, activeProfiles } }),
  );
}

export function mavenProxy(): string | undefined {
  const proxy = userSettings().proxies?.proxy?.find(({ active }) => active !== "false");
  if (!proxy) return undefined;
  const login = proxy.username ? `${[proxy.username, proxy.password ?? ""].map(encodeURIComponent).join(":")}@` : "";
  return `http://${login}${proxy.host}:${proxy.port ?? 8080}`;
}

function userSettings(): Settings {
  const parser = new XMLParser({ parseTagValue: false, isArray: (tag) => tag === "profile" || tag === "proxy" });
  return parser.parse(userFile(".m2/settings.xml")).settings || {};
}
