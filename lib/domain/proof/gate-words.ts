import { commandsOf, type Preset, type Toolchain, typed } from "../toolchain";

const PRESET_NAMES: Record<Preset, string> = {
  maven: "Maven",
  vitest: "Vitest",
  jest: "Jest",
  node: "node --test",
  pytest: "pytest",
};

export function toolchainName(toolchain: Toolchain): string {
  if (toolchain.kind === "gradle") return "Gradle";
  return toolchain.preset ? PRESET_NAMES[toolchain.preset] : "Your own commands";
}

/** What the gate runs, in order, for a person to read: Gradle's tasks, or command lines without our reporting options. */
export function gateRuns(toolchain: Toolchain, withDeviceTests = false): string[] {
  if (toolchain.kind === "gradle") {
    const { format = [], test, assemble, lint, device } = toolchain;
    return [...format, ...test, ...assemble, ...lint, ...(withDeviceTests ? device : [])];
  }
  const isShown = (word: string): boolean => !toolchain.preset || !/countersign|reporter/.test(word);
  return [toolchain.setup, toolchain.format, toolchain.test]
    .flatMap(commandsOf)
    .map((argv) => typed(argv.filter(isShown)));
}
