import { join, relative } from "node:path";
import { z } from "zod";
import type { Detected, Toolchain } from "@/lib/domain/toolchain";
import { isWithin } from "@/workers/sandbox/paths";

const sourceSetSchema = z.object({
  name: z.string(),
  runAsTests: z.boolean(),
  folders: z.array(z.object({ path: z.string(), includes: z.array(z.string()) })),
});

const projectSchema = z.object({
  kind: z.literal("project"),
  path: z.string(),
  folder: z.string(),
  buildFolder: z.string(),
  tasks: z.array(z.string()),
  testTasks: z.array(z.string()),
  sourceSets: z.array(sourceSetSchema),
});
type Project = z.infer<typeof projectSchema>;

/** A line that detect.init.gradle wrote. */
export const layoutSchema = z.union([projectSchema, z.object({ kind: z.literal("logic"), folder: z.string() })]);

/** Tasks that exist only if someone applied a linter. Android's `lint` is always there, so it says nothing. */
const linters = ["checkstyleMain", "detekt", "ktlintCheck"];

export function describeLayout(
  tree: string,
  layout: z.infer<typeof layoutSchema>[],
): Omit<Detected, "dependencyHosts"> {
  const projects = layout.filter((entry) => entry.kind === "project").sort((a, b) => (a.path < b.path ? -1 : 1));
  const logic = layout.flatMap(({ kind, folder }) => (kind === "logic" ? globsFor(tree, folder) : []));
  return {
    toolchain: toolchainOf(projects),
    testTasks: projects.flatMap((project) => project.testTasks.map((task) => taskPath(project, task))),
    testPaths: unique(projects.flatMap((project) => testPathsOf(tree, project))).sort(),
    buildLogicPaths: unique(["buildSrc/**", ...logic]),
  };
}

function toolchainOf(projects: Project[]): Toolchain {
  const exists = (task: string): boolean => projects.some(({ tasks }) => tasks.includes(task));
  return {
    kind: "gradle",
    test: selectors(projects, ({ testTasks }) =>
      [/^testDebugUnitTest$/, /^test.+DebugUnitTest$/, /^test$/, /^jvmTest$/, /./]
        .map((pattern) => testTasks.find((task) => pattern.test(task)))
        .find(Boolean),
    ),
    assemble: selectors(projects, ({ tasks }) => ["assembleDebug", "assemble"].find((task) => tasks.includes(task))),
    lint: linters.filter(exists),
    device: [],
  };
}

/**
 * A bare name runs in every project that has such a task. Where that would run more than was chosen, such as `test`
 * for every variant of an Android module, each project is named.
 */
function selectors(projects: Project[], choose: (project: Project) => string | undefined): string[] {
  const isExact = (task: string): boolean =>
    projects.every((other) => !other.tasks.includes(task) || choose(other) === task);
  return unique(
    projects.flatMap((project) => {
      const task = choose(project);
      if (!task) return [];
      return isExact(task) ? task : taskPath(project, task);
    }),
  );
}

function testPathsOf(tree: string, { folder, buildFolder, sourceSets }: Project): string[] {
  const isTests = ({ name, runAsTests }: z.infer<typeof sourceSetSchema>): boolean =>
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

function taskPath(project: Project, task: string): string {
  return project.path === ":" ? `:${task}` : `${project.path}:${task}`;
}

function unique(list: string[]): string[] {
  return [...new Set(list)];
}
