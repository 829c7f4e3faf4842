import { posix } from "node:path";
import type { Edit } from "../guards/content";
import type { TestResult } from "./run";

export interface SourceFile {
  path: string;
  text: string;
}

const OTHER_SOURCE = /\.([cm]?[jt]sx?|py|rb|go|rs|php|cs|swift|dart|exs?|cc?|cpp|sh|bats)$/;

/** Anything else among the test files is a fixture or a snapshot. */
export function isSource(path: string): boolean {
  return isJvmSource(path) || (OTHER_SOURCE.test(path) && !/(^|\/)(resources|_*fixtures_*|testdata)\//.test(path));
}

export function isJvmSource(path: string): boolean {
  return /\.(java|kt|groovy|scala)$/.test(path) && !path.includes("/resources/");
}

/** The annotation matters for an abstract class, whose cases run under its subclasses' names. */
export function holdsCases(file: SourceFile, tests: readonly TestResult[]): boolean {
  const annotated = /@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)\b/;
  const written = /(^|[^.\w])(test|it|describe)(\.\w+)*[ (]+["'`]|\b(def|func|function) [tT]est|#\[test\]/;
  const looksSo = isJvmSource(file.path)
    ? annotated.test(file.text)
    : written.test(file.text) || /[._-](test|spec)\.\w+$|(^|\/)test_[^/]*$/.test(file.path);
  return isSource(file.path) && (looksSo || tests.some(declaredIn([file])));
}

/** By path or Python module; on the JVM by package and class name, since a file may hold any classes in any package. */
export function declaredIn(files: readonly SourceFile[]): (test: Pick<TestResult, "suite">) => boolean {
  const declared = new Set(files.flatMap(({ path, text }) => (isJvmSource(path) ? classesIn(text) : [path])));
  const modules = files.flatMap(({ path }) => (path.endsWith(".py") ? [moduleOf(path)] : []));
  return ({ suite }) =>
    declared.has(suite) ||
    declared.has(suite.replace(/\$.*/, "")) ||
    modules.some((name) => `${suite}.`.startsWith(`${name}.`));
}

export function moduleOf(pythonFile: string): string {
  return pythonFile.slice(0, -".py".length).replaceAll("/", ".");
}

/** Some reports do not say where a test is. Its name in the file's text must then do. */
export function writtenIn(files: readonly SourceFile[], tests: readonly TestResult[]): (test: TestResult) => boolean {
  const isDeclared = declaredIn(files);
  const untraced = files.filter(
    (file) => !isJvmSource(file.path) && holdsCases(file, []) && !tests.some(declaredIn([file])),
  );
  return (test) => {
    const title = test.name.split(" > ").at(-1) ?? test.name;
    const quoted = [..."\"'`"].map((quote) => `${quote}${title}${quote}`);
    return (
      isDeclared(test) || untraced.some(({ text }) => [...quoted, ` ${title}(`].some((form) => text.includes(form)))
    );
  };
}

export function classesIn(text: string): string[] {
  const packageName = /^[ \t]*package[ \t]+([\p{L}\p{N}_.`]+)/mu.exec(text)?.[1]?.replaceAll("`", "");
  const names = [...text.matchAll(/\b(?:class|object|interface|enum|record)\s+(?:`([^`\n]+)`|([\p{L}\p{N}_]+))/gu)];
  return names.map(([, quoted, plain]) => [packageName, quoted ?? plain].filter(Boolean).join("."));
}

const FRAMEWORKS =
  /^(org\.(junit|hamcrest|assertj|mockito|opentest4j|testng)|junit|kotlin\.test|com\.google\.common\.truth)\./;

/**
 * A class takes the place of another of its name on the test classpath. Gives the first new class in the file that
 * stands in for one of the product's, or for one of a test framework's.
 */
export function shadowingClass(
  { oldText, newText }: Edit,
  isTest: boolean,
  productPaths: readonly string[],
): string | undefined {
  const old = new Set(classesIn(oldText));
  const product = (ending: string): boolean => productPaths.some((path) => path.replace(/\.\w+$/, "").endsWith(ending));
  return classesIn(newText)
    .filter((name) => !old.has(name))
    .find((name) => {
      const path = `/${name.replaceAll(".", "/")}`;
      const ownsPackage = (): boolean => productPaths.some((other) => other.includes(`${posix.dirname(path)}/`));
      return (isTest && product(path)) || (FRAMEWORKS.test(name) && !ownsPackage());
    });
}

/** Whether the old text is still there, word for word and in order, with things added. */
export function onlyAdds({ oldText, newText }: Edit): boolean {
  const [old, now] = [oldText, newText].map((text) => text.match(/\w+|\S/g) ?? []);
  let kept = 0;
  for (const word of now ?? []) if (word === old?.[kept]) kept++;
  return kept === old?.length;
}
