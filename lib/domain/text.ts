import { z } from "zod";

/** Typed text: trimmed, not empty, bounded, and safe to store and to hash. */
export function textSchema(limit: number, whenEmpty = "cannot be empty"): z.ZodString {
  return z
    .string(whenEmpty)
    .overwrite((text) => text.replace(/\r\n?/g, "\n").replace(/[\0\p{Cs}]/gu, "\uFFFD"))
    .trim()
    .min(1, whenEmpty)
    .max(limit, `is longer than the limit of ${limit.toLocaleString("en")} characters`);
}

/** Flattens text for a title or a commit subject, where a line break could forge a trailer. */
export function oneLine(text: string, limit = 120): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, " ").trim()];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : characters.join("");
}

/** Names the first few items and counts the rest. */
export function listOf(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function bullets(items: readonly string[]): string {
  return items.length > 0 ? items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n") : "None.";
}

/** Fences text with more backticks than it holds, so that it cannot break out. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function sections(heading: string, parts: Record<string, string>): string {
  return `${[heading, ...Object.entries(parts).map(([title, body]) => `## ${title}\n\n${body}`)].join("\n\n")}\n`;
}
