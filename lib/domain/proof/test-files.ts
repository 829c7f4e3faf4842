import { posix } from "node:path";
import type { Edit } from "../guards/content";
import type { TestResult } from "./run";

export interface SourceFile {
  path: string;
  text: string;
}

/** Anything else among the test files is a fixture or a snapshot. */
export function isSource(path: string): boolean {
  return /\.(java|kt|groovy|scala)$/.test(path) && !path.includes("/resources/");
}

/** The annotation matters for an abstract class, whose cases run under its subclasses' names. */
export function holdsCases(file: SourceFile, tests: readonly TestResult[]): boolean {
  const annotated = /@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)\b/;
  return isSource(file.path) && (annotated.test(file.text) || tests.some(declaredIn([file])));
}

/** By package and class name, since a file may hold any classes in any package. */
export function declaredIn(files: readonly SourceFile[]): (test: Pick<TestResult, "suite">) => boolean {
  const declared = new Set(files.flatMap(({ text }) => classesIn(text)));
  return ({ suite }) => declared.has(suite.replace(/\$.*/, ""));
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
