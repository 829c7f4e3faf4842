export interface Reported {
  /** From the repository's root. */
  file: string;
  /** Empty for a failure of the file as a whole. */
  titles: string[];
  durationMs?: number;
  result?: { tag: "failure" | "error" | "skipped" | "flakyFailure"; type?: string; text?: string };
}

/** Where the presets' reports go. */
export const REPORT = "countersign-junit.xml";

export function junitText(tests: readonly Reported[]): string {
  const cases = tests.map(({ file, titles, durationMs = 0, result }) => {
    const inner = result ? `<${result.tag} type="${escaped(result.type)}">${escaped(result.text)}</${result.tag}>` : "";
    const name = titles.join(" > ") || file;
    return `<testcase classname="${escaped(file)}" name="${escaped(name)}" time="${durationMs / 1000}">${inner}</testcase>\n`;
  });
  return `<testsuites>\n${cases.join("")}</testsuites>\n`;
}

function escaped(text = ""): string {
  return text.replace(/[<>&"\p{Cc}]/gu, (character) => `&#${character.charCodeAt(0)};`);
}
