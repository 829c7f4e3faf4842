import { join } from "node:path";
import { matcher } from "@/lib/domain/contract/paths";
import { denialOf } from "@/lib/domain/denied-hosts";
import { toolchainName } from "@/lib/domain/proof/gate-words";
import { Fault } from "@/lib/domain/reasons";
import { type CommandToolchain, commandsOf, type Detected, typed } from "@/lib/domain/toolchain";
import type { Bench } from "../driver";
import { readPlainFile } from "../files";
import { javascriptPreset } from "./presets/javascript";
import { mavenPreset } from "./presets/maven";
import { pytestPreset } from "./presets/pytest";
import type { Sources } from "./presets/sources";
import { testPathsOf } from "./presets/test-paths";
import { Session } from "./session";
import { withSetup } from "./setup/set-up";
import { walk } from "./walk";

/** Takes the admin's commands or finds a preset, and runs its setup to learn which hosts it needs. */
export async function detect(bench: Bench): Promise<Detected> {
  const { job, place } = bench;
  const entries = await walk(place.tree, ["."]);
  const files = [...entries].flatMap(([path, found]) => (found.isDirectory() ? [] : [path])).sort();
  const sources = { files, read: (path: string) => readPlainFile(join(place.tree, path), 100e6) };
  const toolchain = job.toolchain?.kind === "command" ? job.toolchain : await findPreset(sources);
  const session = await Session.open(bench, toolchain);
  if (!(await withSetup(session, async () => true))) {
    const cause = bench.deadline.aborted ? "ran out of time" : "failed";
    throw new Fault(
      "setup.toolchain",
      `\`${typed(session.lastCommand)}\` ${cause} on the target branch${denialOf([...session.deniedHosts])}; make it pass on a fresh clone, or set the toolchain's setup, then retry.`,
      session.output,
    );
  }
  const testPaths = testPathsOf(toolchain.preset);
  return {
    toolchain,
    testTasks: [],
    testPaths,
    buildLogicPaths: scriptsOf(toolchain, files, matcher(testPaths)),
    dependencyHosts: [...session.reachedHosts].sort(),
    facts: { "Test runner": toolchainName(toolchain) },
  };
}

export async function findPreset(sources: Sources): Promise<CommandToolchain> {
  for (const preset of [mavenPreset, javascriptPreset, pytestPreset]) {
    const toolchain = await preset(sources);
    if (toolchain) return toolchain;
  }
  throw new Fault(
    "setup.toolchain",
    "The target branch has no Gradle build, and no Maven, Vitest, Jest, node --test or pytest project at its root; give its commands as a `command` toolchain with `countersign repo set NAME --settings FILE`.",
  );
}

const RUNS_NEXT = /^(sh|bash|node|tsx|python3?|ruby|-[crs]|--(config|import|require|loader|test-reporter))$/;

/** The scripts and configuration that the commands name decide what a run means, so they are protected. */
function scriptsOf(
  { setup, test, focused, format }: CommandToolchain,
  files: string[],
  isTest: (path: string) => boolean,
): string[] {
  const named = [setup, test, focused, format].flatMap(commandsOf).flatMap((argv) => {
    const words = argv.flatMap((word) => word.split(/[\s=]+/));
    return words.filter((_, index) => index === 0 || RUNS_NEXT.test(words[index - 1] ?? ""));
  });
  const paths = new Set(named.map((word) => word.replace(/^\.\//, "")));
  const holdsCases = (path: string): boolean => isTest(path) && /[._-](test|spec)\.|\btest_/.test(path);
  const usesMake = paths.has("make") ? ["Makefile", "**/*.mk"] : [];
  return [...files.filter((path) => paths.has(path) && !holdsCases(path)), ...usesMake];
}
