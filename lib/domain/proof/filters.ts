import { repoPathSchema } from "../contract/paths";
import { type CommandToolchain, commandsOf, FILTER, type Preset, type Toolchain, typed } from "../toolchain";
import type { TestResult } from "./run";
import { isSource, moduleOf } from "./test-files";

const FILE = "the path of a test file from the repository's root, such as";
const PRESET_FILTERS: Record<Preset, string> = {
  maven: "a test class, or a class and a method, such as `com.example.ParserTest` or `ParserTest#readsDates`",
  vitest: `${FILE} \`src/parser.test.ts\``,
  jest: `${FILE} \`src/parser.test.js\``,
  node: `${FILE} \`test/parser.test.js\``,
  pytest: `${FILE} \`tests/test_parser.py\`, with \`::test_reads_dates\` after it for one test`,
};

/** Ends the sentence "A filter is …". */
export function describeFilter(toolchain: Toolchain): string {
  if (toolchain.kind === "gradle") return "a Gradle `--tests` pattern, such as `com.example.ParserTest`";
  const command = `\`${commandsOf(toolchain.focused).map(typed).join(" && ")}\``;
  return toolchain.preset ? PRESET_FILTERS[toolchain.preset] : `what takes the place of ${FILTER} in ${command}`;
}

export function takesFiles({ preset }: CommandToolchain): boolean {
  return preset !== undefined && preset !== "maven";
}

export function fileOf(filter: string): string {
  return filter.replace(/::.*/, "").replace(/^(\.\/)+/, "");
}

/** Null when the test runner will take the filter as text. */
export function filterFault(toolchain: CommandToolchain, filter: string): string | null {
  const fault = (rule: string): string => `${JSON.stringify(filter)} is not a filter here: ${rule}.`;
  // Several runners read more arguments from the file that follows an @.
  if (/^[-@]/.test(filter)) return fault("it cannot start with - or @");
  const inScript = commandsOf(toolchain.focused).some((argv) =>
    argv.some((word) => word.includes(FILTER) && /\s/.test(word)),
  );
  if (inScript && !/^[\p{L}\p{N}_./:#=+,-]+$/u.test(filter)) {
    return fault("it becomes part of a script, so use only letters, digits and _ . / : # = + , -");
  }
  return fitsPreset(toolchain, filter) ? null : fault(`expected ${describeFilter(toolchain)}`);
}

function fitsPreset(toolchain: CommandToolchain, filter: string): boolean {
  if (toolchain.preset === "maven") return /^[\p{L}\p{N}_.$*]+(#[\p{L}\p{N}_$*]+)?$/u.test(filter);
  if (!takesFiles(toolchain)) return true;
  const path = toolchain.preset === "pytest" ? fileOf(filter) : filter;
  return repoPathSchema.safeParse(path).success && isSource(path) && !path.includes("*");
}

/** A filter that names a file, with or without a test in it, or else the test itself. */
export function namesTest(filter: string, { suite, name }: TestResult): boolean {
  const file = fileOf(filter);
  if (!file.endsWith(".py")) return file === suite || filter === name;
  const inside = filter.replace(/\[.*/, "").split("::").slice(1);
  const dotted = [moduleOf(file), ...inside].join(".");
  return `${suite}.${name}.`.startsWith(`${dotted}.`);
}
