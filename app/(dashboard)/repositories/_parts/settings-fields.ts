import type { Overrides, Settings } from "@/lib/domain/settings";
import type { Amounts } from "@/lib/domain/supervision/budget";

export const ROLES = ["planner", "coder", "reviewer", "supervisor"] as const;
export const AMOUNTS = ["minutes", "turns", "tokens", "cost"] as const;
export const TASK_KINDS = ["test", "assemble", "lint", "device"] as const;

/** The form edits what an admin added to these two lists; what was detected always stays. */
export function editable(settings: Settings, overrides: Overrides): Settings {
  return {
    ...settings,
    protectedPaths: overrides.protectedPaths ?? [],
    dependencyHosts: overrides.dependencyHosts ?? [],
  };
}

/** Only what was changed, so that everything else goes on following the build. */
export function changedSettings(form: FormData, before: Settings): Overrides {
  const text = (name: string): string => String(form.get(name) ?? "").trim();
  const words = (name: string): string[] =>
    text(name)
      .split(/[\s,]+/)
      .filter(Boolean);
  const lines = (name: string): string[] =>
    text(name)
      .split(/\s*\n\s*/)
      .filter(Boolean);
  const amounts = (scope: string): Amounts =>
    Object.fromEntries(AMOUNTS.map((name) => [name, Number(text(`${scope}.${name}`))])) as Amounts;
  const typed: Overrides = {
    targetBranch: text("targetBranch"),
    agents: Object.fromEntries(ROLES.filter(text).map((role) => [role, text(role)])),
    toolchain: {
      kind: "gradle",
      test: words("test"),
      assemble: words("assemble"),
      lint: words("lint"),
      device: words("device"),
    },
    testPaths: lines("testPaths"),
    protectedPaths: lines("protectedPaths"),
    dependencyHosts: words("dependencyHosts"),
    copyFiles: lines("copyFiles"),
    knownFailures: lines("knownFailures"),
    maxFixLoops: Number(text("maxFixLoops")),
    maxReworks: Number(text("maxReworks")),
    supervision: { intervalSeconds: Number(text("intervalSeconds")) },
    budget: { task: amounts("task"), day: amounts("day") },
    withholdSummary: form.has("withholdSummary"),
    acceptance: {
      ...before.acceptance,
      approvals: Number(text("approvals")),
      requesterMayAccept: form.has("requesterMayAccept"),
    },
  };
  const differs = ([name, value]: [string, unknown]): boolean => flat(value) !== flat(before[name as keyof Settings]);
  return Object.fromEntries(Object.entries(typed).filter(differs));
}

/** The order of a setting's own keys means nothing; a budget's amounts always come in one order. */
function flat(value: unknown): string {
  return JSON.stringify(value instanceof Object ? Object.entries(value).sort() : value);
}
