// Loaded into each test file's process. `node --test` takes a file that calls `process.exit(0)` for one that passed.
import { isMainThread } from "node:worker_threads";

const EARLY_EXIT = 86;

if (isMainThread && process.env.NODE_TEST_CONTEXT && !process.execArgv.includes("--test-force-exit")) {
  // A program that a test forks may exit as it likes.
  process.execArgv = process.execArgv.filter((option) => !option.includes("node-exit-guard"));
  const exit = process.exit.bind(process);
  process.exit = (code) => exit(Number(code ?? process.exitCode ?? 0) === 0 ? EARLY_EXIT : code);
}
