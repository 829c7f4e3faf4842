import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { packageRoot } from "@/lib/config/package-root";
import { scratch, writeFiles } from "@/workers/sandbox/testing/scratch";
import { Slots } from "../slots";

export const calculator = join(packageRoot, "examples", "calculator");

/** A job whose tree is the folder `base` with `files` written over it. */
export function jobFor({ base = calculator, files = {}, ...rest } = {}) {
  return {
    repository: { id: "sample", path: calculator },
    copyFiles: [],
    hosts: [],
    async checkout(folder) {
      for (const name of readdirSync(folder)) if (name !== ".gradle") rmSync(join(folder, name), { recursive: true });
      if (base) cpSync(base, folder, { recursive: true });
      writeFiles(folder, files);
    },
    onOutput() {},
    signal: new AbortController().signal,
    ...rest,
  };
}

/** A JUnit 4 class in the package `calc`, as an entry of `files`. */
export function testClass(name, body, annotation = "") {
  const imports = "import org.junit.*; import org.junit.runner.*; import org.junit.runners.*; import java.nio.file.*;";
  return {
    [`src/test/java/calc/${name}.java`]: `package calc; ${imports} ${annotation} public class ${name} { ${body} }`,
  };
}

export const whole = (...tasks) => ({ tasks, focused: [] });
export const only = (filter, task = "test") => ({ tasks: [], focused: [{ task, filter }] });
export const statuses = (run) =>
  Object.fromEntries(run.tests.map((test) => [`${test.suite}.${test.name}`, test.status]));

export function openSlots(options = {}) {
  const slots = new Slots({
    folder: scratch(),
    count: 1,
    sandbox: () => ({ mode: "required", hidden: [] }),
    ...options,
  });
  onTestFinished(() => slots.close());
  return slots;
}
