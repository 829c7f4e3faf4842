import { jobFor } from "../../testing/jobs";
import { findPreset } from "../detect";

export const SUITE = { tasks: ["test"], focused: [] };
export const focusedOn = (...filters) => ({ tasks: [], focused: filters.map((filter) => ({ task: "test", filter })) });

/** A job whose tree is exactly `files`. */
export function commandJob(toolchain, files = {}, rest = {}) {
  return jobFor({ base: "", files, toolchain, ...rest });
}

/** A toolchain whose test command is a shell script, which is to write `out.xml`. */
export function scripted(script, more = {}) {
  const test = ["sh", "-c", script, "sh"];
  return { kind: "command", test, focused: [...test, "{filter}"], reports: "out.xml", ...more };
}

export function presetFor(files) {
  return findPreset({ files: Object.keys(files), read: async (path) => files[path] ?? "" });
}

export const results = (run) =>
  Object.fromEntries(run.tests.map(({ name, status, unloadable }) => [name, unloadable ? "unloadable" : status]));
