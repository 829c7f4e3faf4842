import { join, relative } from "node:path";
import type { Detected } from "@/lib/domain/toolchain";
import { isWithin } from "@/workers/sandbox/paths";
import { type Entry, type Project, projectsIn, type SourceSet, taskPath, unique } from "./entries";
import { toolchainOf } from "./tasks";

/** The settings for the build in `folder` of `tree`. */
export function describeLayout(tree: string, folder: string, entries: Entry[]): Omit<Detected, "dependencyHosts"> {
  const projects = projectsIn(entries);
  // Scripts and catalogs in `gradle` are protected by default at the root alone.
  const usual = (folder ? ["buildSrc", "gradle"] : ["buildSrc"]).map((name) => join(tree, folder, name));
  const included = entries.flatMap((entry) => (entry.kind === "logic" ? [entry.folder] : []));
  return {
    toolchain: toolchainOf(projects, folder),
    testTasks: projects.flatMap((project) => project.testTasks.map((task) => taskPath(project, task))),
    testPaths: unique(projects.flatMap((project) => testPathsOf(tree, project))).sort(),
    buildLogicPaths: unique([...usual, ...included].flatMap((path) => globsFor(tree, path))),
  };
}

function testPathsOf(tree: string, { folder, buildFolder, sourceSets }: Project): string[] {
  const isTests = ({ name, runAsTests }: SourceSet): boolean =>
    name !== "main" && (runAsTests || /^test|Test/.test(name));
  const product = sourceSets.filter((set) => !isTests(set)).flatMap(({ folders }) => folders.map(({ path }) => path));
  return sourceSets.filter(isTests).flatMap(({ name, folders }) =>
    folders.flatMap(({ path, includes }) => {
      if (isWithin(buildFolder, path)) return [];
      // Tests that lie beside their sources are told apart by the set's own patterns.
      if (product.some((other) => isWithin(path, other))) return globsFor(tree, path, includes);
      const usual = join(folder, "src", name);
      return globsFor(tree, isWithin(usual, path) ? usual : path);
    }),
  );
}

function globsFor(tree: string, folder: string, patterns: string[] = ["**"]): string[] {
  if (!isWithin(tree, folder)) return [];
  return patterns.map((pattern) => join(relative(tree, folder).replace(/[*?[\]{}()!+@|]/g, "\\$&"), pattern));
}
