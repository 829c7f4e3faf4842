import type { Commands, CommandToolchain } from "@/lib/domain/toolchain";
import { REPORT } from "../reporters/junit-text";
import { installCommand, type Manifest } from "./package-manager";
import { adapt, runnerIn } from "./runners";
import { readParsed, type Sources } from "./sources";
import { commandOf, stepsOf, type Word } from "./test-script";

/** A check that makes nothing which the tests need, and that a half-written change need not pass. */
const ONLY_CHECKS = /lint|\b(xo|prettier|biome|standard|tsd)\b|--noEmit/;

/** Follows the project's `test` script where that starts a runner we know, and else starts the one that it uses. */
export async function javascriptPreset(sources: Sources): Promise<CommandToolchain | null> {
  const manifest = await readParsed<Manifest>(sources, "package.json", JSON.parse);
  const scripted = stepsOf(manifest.scripts ?? {}) ?? [];
  const steps = scripted.some(runnerIn) ? scripted : [await plainRunner(sources, manifest)];
  // Each later runner stays a step that must pass.
  const index = steps.findIndex(runnerIn);
  const step = steps[index] ?? [];
  const preset = runnerIn(step);
  if (!preset) return null;
  const { test, focused } = adapt(step, preset);
  const needed = steps.slice(0, index).filter((words) => !ONLY_CHECKS.test(words.join(" ")));
  const setup = await installCommand(sources, manifest);
  return {
    kind: "command",
    preset,
    ...(setup && { setup }),
    test: commandsFrom(steps.with(index, test)),
    focused: commandsFrom([...needed, focused]),
    reports: REPORT,
  };
}

async function plainRunner({ files, read }: Sources, manifest: Partial<Manifest>): Promise<Word[]> {
  const installed = ["vitest", "jest"].find(
    (name) => name in { ...manifest.dependencies, ...manifest.devDependencies },
  );
  if (installed) return [installed];
  const scripts = files.filter((path) => /test.*\.[cm]?js$/.test(path)).slice(0, 20);
  const texts = await Promise.all(scripts.map(read));
  return texts.some((text) => /["']node:test["']/.test(text)) ? ["node", "--test"] : [];
}

function commandsFrom(steps: Word[][]): Commands {
  const [only, ...others] = steps.map(commandOf);
  return only && others.length === 0 ? only : steps.map(commandOf);
}
