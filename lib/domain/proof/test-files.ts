import { posix } from "node:path";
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

/** By package and class name, since a Kotlin file may hold any classes in any package. */
export function declaredIn(files: readonly SourceFile[]): (test: Pick<TestResult, "suite">) => boolean {
  const declared = files.map(({ text }) => {
    const packageName = /^\s*package\s+([\p{L}\p{N}_.`]+)/mu.exec(text)?.[1]?.replaceAll("`", "");
    const names = [...text.matchAll(/\b(?:class|object)\s+(?:`([^`\n]+)`|([\p{L}\p{N}_]+))/gu)];
    const suites = names.map(([, quoted, plain]) => [packageName, quoted ?? plain].filter(Boolean).join("."));
    return new Set(suites);
  });
  return ({ suite }) => declared.some((suites) => suites.has(suite.replace(/\$.*/, "")));
}

/** A test source with a product source's package and name takes its place on the test classpath. */
export function shadowedBy(testPath: string, productPaths: readonly string[]): string | undefined {
  const classPathOf = (path: string): string | undefined =>
    /(?:^|\/)src\/[^/]+\/(?:java|kotlin|groovy|scala)\/(.+)\.\w+$/.exec(path)?.[1];
  const name = classPathOf(testPath);
  if (!name || /^(package|module)-info$/.test(posix.basename(name))) return undefined;
  return productPaths.find((path) => path.includes(name) && classPathOf(path) === name);
}
