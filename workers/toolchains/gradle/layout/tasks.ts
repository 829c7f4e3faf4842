import type { GradleToolchain } from "@/lib/domain/toolchain";
import { type Project, taskPath, unique } from "./entries";

type Choice = (project: Project) => string | undefined;

/** Tasks that exist only if someone applied a linter or a formatter. */
const linters = ["checkstyleMain", "detekt", "ktlintCheck"];
const formatters = ["spotlessApply", "ktfmtFormat", "ktlintFormat"];

export function toolchainOf(projects: Project[], folder: string): GradleToolchain {
  const selectors = (choose: Choice): string[] => selectorsIn(projects, choose);
  const format = selectors((project) => (project.formatsAgainstBranch ? undefined : firstOf(project, formatters)));
  return {
    kind: "gradle",
    ...(folder && { folder }),
    test: selectors(unitTests),
    assemble: selectors((project) => firstOf(project, [`assemble${variantOf(project)}`, "assembleDebug", "assemble"])),
    lint: [
      ...linters.flatMap((linter) => selectors((project) => firstOf(project, [linter]))),
      ...selectors(androidLint),
    ],
    device: selectors((project) => firstOf(project, [`connected${variantOf(project)}AndroidTest`])),
    ...(format.length > 0 && { format }),
  };
}

function unitTests({ testTasks }: Project): string | undefined {
  return [/^testDebugUnitTest$/, /^test.+DebugUnitTest$/, /^test$/, /^jvmTest$/, /./]
    .map((pattern) => testTasks.find((task) => pattern.test(task)))
    .find(Boolean);
}

/** An Android module is tested, assembled and linted in one variant, such as `DemoDebug`. */
function variantOf(project: Project): string {
  return /^test(.+)UnitTest$/.exec(unitTests(project) ?? "")?.[1] ?? "Debug";
}

/** Every Android module has the task, and many would fail it. */
function androidLint(project: Project): string | undefined {
  return project.android?.setsUpLint ? firstOf(project, [`lint${variantOf(project)}`]) : undefined;
}

function firstOf({ tasks }: Project, wanted: string[]): string | undefined {
  return wanted.find((task) => tasks.includes(task));
}

/**
 * A bare name runs in every project of the top build that has such a task. Where that would run more than was chosen,
 * such as `test` for every variant of an Android module, each project is named.
 */
function selectorsIn(projects: Project[], choose: Choice): string[] {
  const isExact = (task: string): boolean =>
    projects.every((other) => other.isIncluded || !other.tasks.includes(task) || choose(other) === task);
  return unique(
    projects.flatMap((project) => {
      const task = choose(project);
      if (!task) return [];
      return !project.isIncluded && isExact(task) ? task : taskPath(project, task);
    }),
  );
}
