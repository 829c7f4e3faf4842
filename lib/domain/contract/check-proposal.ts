import { filterFault } from "../proof/filters";
import { selects } from "../proof/plans";
import type { TargetTest } from "../proof/run";
import type { Reason } from "../reasons";
import type { Settings } from "../settings";
import { listOf } from "../text";
import { deviceTasks } from "../toolchain";
import { matcher } from "./paths";
import type { Profile, Proposal } from "./proposal";
import { protectedMatcher } from "./protected";

/** Names each fault, so that the planner can mend them all in one turn. `files` are those of the base commit. */
export function checkProposal(proposal: Proposal, profile: Profile, settings: Settings, files: string[]): Reason[] {
  const faults =
    profile === "read"
      ? readFaults(proposal)
      : [...pathFaults(proposal, profile, settings), ...testFaults(proposal, settings, files)];
  return faults.filter((fault) => fault !== false).map((message) => ({ code: "scope.invalid_proposal", message }));
}

type Faults = (string | false)[];

function readFaults(proposal: Proposal): Faults {
  const fields = ["allowedPaths", "targetTests", "changesTests", "protectedPaths", "hosts"] as const;
  return fields.map((field) => proposal[field].length > 0 && `${field}: a read task changes and builds nothing.`);
}

function pathFaults(proposal: Proposal, profile: Profile, settings: Settings): Faults {
  const isProtected = protectedMatcher(settings.protectedPaths);
  const { allowedPaths, protectedPaths, hosts } = proposal;
  return [
    allowedPaths.length + protectedPaths.length === 0 && "allowedPaths: name the files that may change.",
    proposal.maxChangedFiles < 1 && "maxChangedFiles: expected at least 1.",
    ...allowedPaths.map(
      (path) =>
        isProtected(path) &&
        !protectedPaths.includes(path) &&
        `allowedPaths: ${path} is protected; only a risky task may change it, by naming it in protectedPaths.`,
    ),
    ...protectedPaths.map((path) => path.includes("*") && `protectedPaths: ${path} is a glob; name each file.`),
    profile !== "risky" && protectedPaths.length > 0 && "protectedPaths: only a risky task may name any.",
    profile !== "risky" && hosts.length > 0 && "hosts: only a risky task may name any.",
  ];
}

function testFaults(proposal: Proposal, settings: Settings, files: string[]): Faults {
  const required = proposal.testPolicy === "required";
  const isTest = matcher(settings.testPaths);
  const isAllowed = matcher(proposal.allowedPaths);
  return [
    required && proposal.targetTests.length === 0 && "targetTests: name the tests that will fail before the change.",
    !required && !proposal.testPolicyReason && "testPolicyReason: say why no test can fail first.",
    ...proposal.targetTests.map((target) => targetFault(target, settings) ?? false),
    ...proposal.changesTests.flatMap((path) => [
      !(isTest(path) && files.includes(path)) && `changesTests: ${path} is not an existing test file.`,
      !isAllowed(path) && `changesTests: ${path} is outside allowedPaths.`,
    ]),
    proposal.deviceTestsRequired &&
      deviceTasks(settings.toolchain).length === 0 &&
      "deviceTestsRequired: this repository has no device test task; use manualChecks.",
  ];
}

/** Null when this build can run what the task and the filter select. */
export function targetFault(
  { task, filter }: Partial<TargetTest>,
  { toolchain, testTasks }: Pick<Settings, "toolchain" | "testTasks">,
): string | null {
  if (toolchain.kind === "command") {
    if (task) return `This build has no tasks, so leave out "task": "${task}" and give only a filter.`;
    return filter ? filterFault(toolchain, filter) : null;
  }
  if (!task) return `A filter needs its task; use one of ${listOf(testTasks, 20)}.`;
  return testTasks.some((path) => selects(task, path))
    ? null
    : `${task} is not a test task of this build; use one of ${listOf(testTasks, 20)}.`;
}
