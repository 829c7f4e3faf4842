import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export type Options = Record<string, string>;

/** Empty if there is no such file. */
export function userFile(path: string): string {
  const file = path.startsWith("/") ? path : join(homedir(), path);
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}

export function npmOptions(): Options {
  const {
    npm_config_registry,
    NPM_CONFIG_REGISTRY: registry = npm_config_registry,
    NPM_CONFIG_USERCONFIG,
  } = process.env;
  return { ...optionsIn(userFile(NPM_CONFIG_USERCONFIG ?? ".npmrc")), ...(registry && { registry }) };
}

export function pipOptions(): Options {
  const files = [
    ".pip/pip.conf",
    join(process.env.XDG_CONFIG_HOME ?? ".config", "pip/pip.conf"),
    process.env.PIP_CONFIG_FILE,
  ];
  const options = optionsIn(files.map((file) => (file ? userFile(file) : "")).join("\n"));
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name.replaceAll("_", "-"), value]));
}

/** Test code can read whatever a build is given, so an address loses its user name and password. */
export function withoutLogin(text: string): string {
  return text.replace(/(:\/\/)[^/\s]*@/g, "$1");
}

export function chosen(options: Options, names: RegExp): Options {
  return Object.fromEntries(
    Object.entries(options).flatMap(([name, value]) => (names.test(name) ? [[name, withoutLogin(value)]] : [])),
  );
}

/** `name = value` lines, where an indented line continues a value. */
function optionsIn(text: string): Options {
  const lines = text
    .replace(/\r?\n[ \t]+(?=\w+:\/\/|[\w.-]+\s*$)/gm, " ")
    .matchAll(/^\s*([@\w][^\s=]*)[ \t]*=[ \t]*(.*?)\s*$/gm);
  return Object.fromEntries([...lines].map(([, name, value = ""]) => [name, value.replace(/^"(.*)"$/, "$1")]));
}
