import { parse } from "smol-toml";
import { type CommandToolchain, FILTER } from "@/lib/domain/toolchain";
import { REPORT } from "../reporters/junit-text";
import { readParsed, type Sources } from "./sources";

interface Pyproject {
  project: { dependencies?: string[]; "optional-dependencies"?: Record<string, string[]> };
  "build-system": object;
  "dependency-groups": Record<string, unknown[]>;
}

const FOR_TESTS = ["test", "tests", "testing", "dev"];
const REQUIREMENTS =
  /^((tests?|requirements)\/)?((dev|test)[-_])?requirements([-_](dev|tests?|testing))?\.txt$|^requirements\/(base|dev|tests?)\.txt$/;
const CONFIGURATION = ["pyproject.toml", "pytest.ini", "pytest.toml", "setup.cfg", "tox.ini"];
const VENV = ["python3", "-m", "venv"];

export async function pytestPreset(sources: Sources): Promise<CommandToolchain | null> {
  if (!sources.files.some((path) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path))) return null;
  const configuration = (await Promise.all(CONFIGURATION.map(sources.read))).join("\n");
  const options = ["--maxfail=0", "--continue-on-collection-errors", "--rootdir=.", `--junitxml=${REPORT}`];
  const test = [".venv/bin/python", "-m", "pytest", ...options];
  return {
    kind: "command",
    preset: "pytest",
    setup: await setupOf(sources),
    test,
    // A few tests cannot meet a threshold that was set for all.
    focused: [...test, ...(/--cov\b/.test(configuration) ? ["--no-cov"] : []), FILTER],
    reports: REPORT,
  };
}

/** Always a virtual environment of the build's own, since the user's is in no commit. */
async function setupOf(sources: Sources): Promise<string[][]> {
  const has = (path: string): boolean => sources.files.includes(path);
  const pip = [".venv/bin/python", "-m", "pip", "install", "-q"];
  const lockedBy = (tool: string, ...args: string[]): string[][] => [
    [...VENV, ".venv"],
    [...VENV, "{home}/tmp/installer"],
    ["{home}/tmp/installer/bin/pip", "install", "-q", tool],
    [`{home}/tmp/installer/bin/${tool}`, ...args],
    [...pip, "pytest"],
  ];
  const pyproject = await readParsed<Pyproject>(sources, "pyproject.toml", parse);
  const declared = pyproject.project?.["optional-dependencies"] ?? {};
  const extras = FOR_TESTS.filter((name) => name in declared);
  const options = (flag: string): string[] => extras.map((name) => `${flag}=${name}`);
  if (has("uv.lock")) return lockedBy("uv", "sync", "--frozen", "--inexact", "--python=.venv", ...options("--extra"));
  if (has("poetry.lock")) return lockedBy("poetry", "install", "--no-interaction", ...options("--extras"));

  const groups = FOR_TESTS.flatMap((name) => pyproject["dependency-groups"]?.[name] ?? []);
  const isPackage =
    has("setup.py") ||
    pyproject["build-system"] ||
    (pyproject.project && sources.files.some((path) => path.startsWith("src/")));
  // Only setup.py itself knows its extras, and pip passes over those that it lacks.
  const wanted = pyproject.project ? extras : FOR_TESTS;
  const packages = [
    ...sources.files.filter((path) => REQUIREMENTS.test(path)).flatMap((path) => ["-r", path]),
    ...(isPackage
      ? ["-e", wanted.length > 0 ? `.[${wanted.join(",")}]` : "."]
      : [...(pyproject.project?.dependencies ?? []), ...extras.flatMap((name) => declared[name] ?? [])]),
    ...groups.filter((entry) => typeof entry === "string"),
  ];
  // A project that declares nothing counts on what the machine has.
  const venv = [...VENV, ...(packages.length === 0 ? ["--system-site-packages"] : []), ".venv"];
  return [venv, [...pip, ...packages, "pytest"]];
}
