import type { Change } from "../changes";
import { type Contract, planningPaths } from "../contract/contract";
import { type Matcher, matcher } from "../contract/paths";
import { isSecretFile, protectedMatcher } from "../contract/protected";
import type { ChangedFile } from "../evidence/reports";
import { type Refusal, refusal } from "../reasons";
import { count, listOf } from "../text";

/** How a contract sorts paths. */
export interface Scope {
  isPlanning: Matcher;
  isProtected: Matcher;
  isTest: Matcher;
  isAllowed: Matcher;
  mayChange: Matcher;
}

export function scopeOf(contract: Contract): Scope {
  const isPlanning = matcher(Object.values(planningPaths(contract.id, contract.rules.planningFolders)));
  const isProtected = protectedMatcher(contract.rules.protectedPaths);
  const named = new Set(contract.profile === "risky" ? contract.protectedPaths : []);
  const allowed = matcher(contract.profile === "read" ? [] : contract.allowedPaths);
  const forbidden = matcher(contract.forbiddenPaths);
  const isAllowed: Matcher = (path) => named.has(path) || (allowed(path) && !forbidden(path));
  return {
    isPlanning,
    isProtected,
    isTest: matcher(contract.rules.testPaths),
    isAllowed,
    mayChange: (path) =>
      isAllowed(path) && !isPlanning(path) && !isSecretFile(path) && (named.has(path) || !isProtected(path)),
  };
}

/** `changes` are the coder's: from the tree that it was given to the tree that it left. */
export function scopeRefusals(contract: Contract, changes: readonly Change[]): Refusal[] {
  const scope = scopeOf(contract);
  const faults = new Map<keyof typeof PATH_FAULTS, string[]>();
  for (const { path } of changes.filter((change) => !scope.mayChange(change.path))) {
    const fault = faultOf(path, scope);
    if (!faults.get(fault)?.push(path)) faults.set(fault, [path]);
  }
  const refusals = [...faults].map(([code, paths]) =>
    refusal(code, `${PATH_FAULTS[code]}: ${listOf(paths)}.`, "Undo that, or call report_blocked if the task needs it."),
  );
  if (contract.profile === "read" || changes.length <= contract.maxChangedFiles) return refusals;
  const message = `${count(changes.length, "file")} changed, and the contract allows ${contract.maxChangedFiles}.`;
  return [...refusals, refusal("scope.too_many_files", message, "Make a smaller change, and delete scratch files.")];
}

const PATH_FAULTS = {
  "scope.planning_files": "The sealed planning files were changed",
  "secret.file": "A file that holds secrets was changed",
  "scope.protected": "A protected file was changed",
  "scope.outside": "A file outside the contract was changed",
} as const;

function faultOf(path: string, scope: Scope): keyof typeof PATH_FAULTS {
  if (scope.isPlanning(path)) return "scope.planning_files";
  if (isSecretFile(path)) return "secret.file";
  return scope.isProtected(path) ? "scope.protected" : "scope.outside";
}

/** A focused test that already fails on the base needs no test change. */
export function bothPresent(scope: Scope, changes: readonly Change[], redOnBase: boolean): Refusal[] {
  const tests = changes.filter(({ path }) => scope.isTest(path)).length;
  if (tests === changes.length) {
    return [
      refusal("scope.no_product_change", "No product code changed.", "Make the change itself, outside the tests."),
    ];
  }
  if (tests > 0 || redOnBase) return [];
  return [refusal("scope.no_test_change", "No test changed.", "Add a test that fails without your change.")];
}

export function describeChanges(scope: Scope, changes: readonly Change[]): ChangedFile[] {
  return changes.map(({ path, before, after }) => ({
    path,
    status: before ? (after ? "modified" : "deleted") : "added",
    kind: kindOf(path, scope),
  }));
}

function kindOf(path: string, scope: Scope): ChangedFile["kind"] {
  if (scope.isPlanning(path)) return "planning";
  if (scope.isProtected(path)) return "protected";
  return scope.isTest(path) ? "test" : "product";
}
