import { isDeepStrictEqual } from "node:util";
import { type Overrides, overridesSchema, type Settings } from "../settings";
import type { Toolchain } from "../toolchain";

/** Leaving a field out of these is how it is unset. */
const REPLACED_WHOLE = ["agents", "toolchain"];

/** The settings that can mend a failed inspection, or spoil a good one. */
const INSPECTED = [
  "targetBranch",
  "landing",
  "remote",
  "toolchain",
  "copyFiles",
  "homeInputs",
  "dependencyHosts",
] as const;

/** Field by field, so that asking for passkeys does not put the number of acceptances back to one. Lists are replaced. */
export function withChanges(overrides: Overrides, changes: object): Overrides {
  return overridesSchema.parse(merge(overrides, changes));
}

export function concernsInspection(before: Overrides, after: Overrides): boolean {
  return INSPECTED.some((name) => !isDeepStrictEqual(before[name], after[name]));
}

/** Whether the build must be asked again. A command's hosts may come from a file that is copied in, such as `.npmrc`. */
export function outdatesDetection(
  before: Settings,
  { toolchain = before.toolchain, copyFiles = before.copyFiles }: Overrides,
): boolean {
  if (!isSameBuild(before.toolchain, toolchain)) return true;
  return toolchain.kind === "command" && !isDeepStrictEqual(before.copyFiles, copyFiles);
}

/** Whether what was detected for one toolchain holds for the other. Gradle's tasks only choose among what was found. */
export function isSameBuild(one?: Toolchain, other?: Toolchain): boolean {
  const build = (toolchain?: Toolchain): unknown => (toolchain?.kind === "gradle" ? [toolchain.folder] : toolchain);
  return isDeepStrictEqual(build(one), build(other));
}

function merge(old: unknown, changes: unknown): unknown {
  if (!isGroup(old) || !isGroup(changes)) return changes;
  const changed = Object.entries(changes).map(([name, value]) => [
    name,
    REPLACED_WHOLE.includes(name) ? value : merge(old[name], value),
  ]);
  return { ...old, ...Object.fromEntries(changed) };
}

function isGroup(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
