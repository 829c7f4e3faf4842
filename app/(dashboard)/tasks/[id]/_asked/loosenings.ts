import type { TaskRecord } from "@/lib/queries/task-record";

export interface Loosening {
  title: string;
  why?: string;
  names?: string[];
}

/** Everything that makes this task's rules looser than the defaults. */
export function looseningsOf({ task, knownFailures }: Pick<TaskRecord, "task" | "knownFailures">): Loosening[] {
  const { profile, unsandboxed, proposal } = task;
  const builds = profile !== "read";
  const named = (title: string, names: string[] = []): Loosening | false => names.length > 0 && { title, names };
  const all: (Loosening | false)[] = [
    unsandboxed && {
      title: "Sandbox off",
      why: "Agents or builds of this task ran unconfined, and could reach whatever the runner can.",
    },
    profile === "risky" && {
      title: "Risky profile",
      why: "It may change the protected files and reach the hosts that it names.",
    },
    named("Protected files may change", proposal?.protectedPaths),
    named("Further hosts may be reached", proposal?.hosts),
    named("Old tests in these files may be changed or removed", proposal?.changesTests),
    builds &&
      proposal?.testPolicy === "not-required" && {
        title: "No test has to fail first, so nothing is proved RED",
        why: proposal.testPolicyReason,
      },
    builds && named("Known failures, which the gate ignores", knownFailures),
  ];
  return all.filter((loosening) => loosening !== false);
}
