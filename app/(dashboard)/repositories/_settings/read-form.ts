import type { Cast, Overrides, Settings } from "@/lib/domain/settings";
import type { Amounts } from "@/lib/domain/supervision/budget";
import type { GradleToolchain } from "@/lib/domain/toolchain";

export const ROLES = ["planner", "coder", "reviewer", "supervisor"] as const;
export const AMOUNTS = ["minutes", "turns", "tokens", "cost"] as const;

/** The form edits what an admin added to these two lists; what was detected always stays. */
export function editable(settings: Settings, overrides: Overrides): Settings {
  return {
    ...settings,
    protectedPaths: overrides.protectedPaths ?? [],
    dependencyHosts: overrides.dependencyHosts ?? [],
  };
}

export function readSettings(form: FormData, { toolchain }: Settings): Overrides {
  const { text, words, lines } = readerOf(form);
  const amounts = (scope: string): Amounts =>
    Object.fromEntries(AMOUNTS.map((name) => [name, Number(text(`${scope}.${name}`))])) as Amounts;
  return {
    targetBranch: text("targetBranch"),
    landing: text("landing") === "branch" ? "branch" : "local",
    remote: text("remote"),
    agents: readCast(form),
    ...(toolchain.kind === "gradle" && { toolchain: readGradle(form, toolchain) }),
    testPaths: lines("testPaths"),
    protectedPaths: lines("protectedPaths"),
    dependencyHosts: words("dependencyHosts"),
    copyFiles: lines("copyFiles"),
    ...(toolchain.kind === "gradle" && {
      homeInputs: { gradleProperties: lines("gradleProperties"), debugKeystore: form.has("debugKeystore") },
    }),
    knownFailures: lines("knownFailures"),
    commitMessage: text("commitMessage"),
    planningFolders: { plans: text("plans"), contracts: text("contracts") },
    maxFixLoops: Number(text("maxFixLoops")),
    maxReworks: Number(text("maxReworks")),
    maxWaiting: text("maxWaiting") ? Number(text("maxWaiting")) : null,
    supervision: { intervalSeconds: Number(text("intervalSeconds")) },
    budget: { task: amounts("task"), day: amounts("day") },
    withholdSummary: form.has("withholdSummary"),
    outside: { receipt: form.has("outsideReceipt"), review: form.has("outsideReview") },
    acceptance: {
      approvals: Number(text("approvals")),
      requesterMayAccept: form.has("requesterMayAccept"),
      passkey: form.has("passkey"),
    },
  };
}

export function readCast(form: FormData): Cast {
  const { text } = readerOf(form);
  const choice = (role: string): string => [text(role), text(`${role}.model`)].filter(Boolean).join(":");
  return Object.fromEntries(ROLES.filter(text).map((role) => [role, choice(role)]));
}

/** So that everything else goes on following the build, and another admin's changes stay. */
export function onlyChanged(typed: Overrides, before: Overrides): Overrides {
  const differs = ([name, value]: [string, unknown]): boolean => flat(value) !== flat(before[name as keyof Overrides]);
  return Object.fromEntries(Object.entries(typed).filter(differs));
}

function readGradle(form: FormData, before: GradleToolchain): GradleToolchain {
  const { text, words } = readerOf(form);
  return {
    ...before,
    folder: text("folder") || undefined,
    test: words("test"),
    assemble: words("assemble"),
    lint: words("lint"),
    device: words("device"),
    format: text("format") || before.format ? words("format") : undefined,
  };
}

function readerOf(
  form: FormData,
): { text(name: string): string } & Record<"words" | "lines", (name: string) => string[]> {
  const text = (name: string): string =>
    String(form.get(name) ?? "")
      .replaceAll("\r\n", "\n")
      .trim();
  const split = (by: RegExp) => (name: string) => text(name).split(by).filter(Boolean);
  return { text, words: split(/[\s,]+/), lines: split(/\s*\n\s*/) };
}

/** The order of keys means nothing. */
function flat(value: unknown): string {
  return JSON.stringify(value, (_, inner) =>
    inner?.constructor === Object
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}
