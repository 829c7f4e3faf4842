import { readFile } from "node:fs/promises";
import { getProperties } from "properties-file";
import { escapeKey, escapeValue } from "properties-file/escape";

export type Properties = Record<string, string>;

/** Empty if there is no such file. Gradle reads its own as Latin-1, and the Android plugin its own as UTF-8. */
export async function readProperties(file: string, encoding: "latin1" | "utf8"): Promise<Properties> {
  const text = await readFile(file, encoding).catch(() => "");
  return getProperties(text.replace(/^\xEF\xBB\xBF/, ""));
}

/** In ASCII, so that it means the same in either encoding. */
export function propertiesText(properties: Properties): string {
  return Object.entries(properties)
    .map(([name, value]) => `${escapeKey(name, true)}=${escapeValue(value, true)}\n`)
    .join("");
}

export function only(properties: Properties, wanted: (name: string) => boolean): Properties {
  return Object.fromEntries(Object.entries(properties).filter(([name]) => wanted(name)));
}
