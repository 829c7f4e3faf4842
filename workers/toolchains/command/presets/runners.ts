import { FILTER } from "@/lib/domain/toolchain";
import { REPORT } from "../reporters/junit-text";
import type { Word } from "./test-script";

interface TestRunner {
  /** The word of a script after which the runner's own options come. */
  start: RegExp;
  /** Options of the project's whose value is the next word. */
  valued: RegExp;
  /** Those that would watch, stop early or report in another way. */
  dropped: RegExp;
  always: string[];
  focused: string[];
}

const RUNNERS = {
  vitest: {
    start: /(^|\/)vitest(\.mjs)?$/,
    valued:
      /^(-[crt]|--(config|root|dir|project|environment|mode|pool|reporter|outputFile[\w.]*|bail|exclude|testTimeout|maxWorkers|retry|workspace|coverage\.(provider|reporter)))$/,
    dropped: /^(run|watch|dev|-[wu]|--(run|watch|ui|update|reporter|outputFile|bail)\b.*)$/,
    always: ["run", "--bail=0", "--reporter=default", "--reporter=junit", `--outputFile.junit=${REPORT}`],
    focused: ["--coverage.enabled=false", FILTER],
  },
  jest: {
    start: /(^|\/)jest(\.js)?$|^react-scripts$/,
    valued:
      /^(-[ctw]|--(config|rootDir|env|projects|selectProjects|reporters|maxWorkers|testTimeout|testMatch|testPath\w+|testEnvironment|setupFiles\w*|roots|testRegex|preset|coverage(Directory|Provider|Reporters)))$/,
    dropped: /^(-[bou]|--(watch\w*|ci|bail|onlyChanged|updateSnapshot|reporters)(=.*)?)$/,
    always: ["--reporters=default", "--reporters={countersign}/jest-reporter.mjs", "--ci", "--bail=0"],
    focused: ["--coverage=false", "--runTestsByPath", FILTER],
  },
  node: {
    start: /^--test$/,
    valued:
      /^(-[rC]|--(import|require|(experimental-)?loader|env-file|conditions|test-(reporter[\w-]*|concurrency|timeout|\w+-pattern)))$/,
    dropped: /^--(watch|test-reporter)/,
    always: [
      "--import={countersign}/node-exit-guard.mjs",
      ...["--test-reporter=spec", "--test-reporter-destination=stdout"],
      ...["--test-reporter={countersign}/node-reporter.mjs", `--test-reporter-destination=${REPORT}`],
    ],
    focused: [FILTER],
  },
} satisfies Record<string, TestRunner>;
export type RunnerName = keyof typeof RUNNERS;

export function runnerIn(step: Word[]): RunnerName | undefined {
  const starts = (name: RunnerName): boolean => step.some((word) => RUNNERS[name].start.test(String(word)));
  if (step.includes("react-scripts") && !step.includes("test")) return undefined;
  return (["vitest", "jest", "node"] as const).find((name) => starts(name) && (name !== "node" || step.some(isNode)));
}

/** The project's own command with our options: for all of its tests, and for a filter in place of its paths. */
export function adapt(written: Word[], name: RunnerName): { test: Word[]; focused: Word[] } {
  const { start, valued, dropped, always, focused } = RUNNERS[name];
  const step = name === "node" ? withTestFirst(written) : written;
  const found = step.findIndex((word) => start.test(String(word)));
  const end = found + (step[found] === "react-scripts" ? 2 : 1);
  const groups: Word[][] = [];
  for (const word of step.slice(end)) {
    const last = groups.at(-1);
    if (last?.length === 1 && valued.test(String(last[0]))) last.push(word);
    else groups.push([word]);
  }
  const kept = groups.filter(([word]) => !dropped.test(String(word)));
  const options = kept.filter(([word]) => String(word).startsWith("-"));
  const head = step.slice(0, end);
  // A few tests cannot meet a coverage threshold that was set for all.
  const bare = ["c8", "nyc"].includes(String(head[0])) ? head.slice(Math.max(head.findIndex(isNode), 0)) : head;
  const uncovered = options.filter(([word]) => !/coverage/i.test(String(word)));
  return {
    test: [...head, ...always, ...kept.flat()],
    focused: [...bare, ...always, ...uncovered.flat(), ...focused],
  };
}

/** Node's own options may come before `--test` too. */
function withTestFirst(step: Word[]): Word[] {
  return step.filter((word) => word !== "--test").toSpliced(step.findIndex(isNode) + 1, 0, "--test");
}

function isNode(word: Word): boolean {
  return word === "node" || word === "tsx";
}
