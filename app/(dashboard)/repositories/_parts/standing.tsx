import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Notice } from "@/app/_ui/notice";
import { Output } from "@/app/_ui/output";
import { Statement } from "@/app/_ui/prose";
import { deniedHostsIn } from "@/lib/domain/denied-hosts";
import type { RepositoryView } from "@/lib/queries/repositories";
import type { RunnerStatus } from "@/lib/queries/runner";
import { DeniedHosts } from "./denied-hosts";
import { FixForm } from "./fix-form";

const STATUS = {
  checking: ["neutral", "Checking"],
  problem: ["bad", "Needs a fix"],
  ready: ["good", "Ready"],
  paused: ["warn", "Paused"],
} as const;

export function StatusBadge({ repository: { status, overrides } }: { repository: RepositoryView }): ReactNode {
  const [tone, word] = STATUS[status === "ready" && overrides.paused ? "paused" : status];
  return <Badge tone={tone}>{word}</Badge>;
}

interface Props {
  repository: RepositoryView;
  runners: RunnerStatus[];
  isAdmin: boolean;
}

/** Why it is not ready, and what an admin can do about that. */
export function Standing({ repository, runners, isAdmin }: Props): ReactNode {
  const { status, problem, runner } = repository;
  const fix = isAdmin && <FixForm repository={repository} runners={runners} />;
  if (status === "checking" && runners.length > 1 && !runners.some(({ name, online }) => name === runner && online)) {
    return (
      <>
        <p role="status" className="text-muted">
          {runner
            ? `It waits for the runner ${runner}, which is offline.`
            : "It waits for a runner that finds its path."}
        </p>
        {fix}
      </>
    );
  }
  if (status === "checking") {
    return (
      <p role="status" className="text-muted">
        The runner is reading the repository and asking its build for settings. A first check downloads what the build
        needs, and can take minutes.
      </p>
    );
  }
  if (!problem) return null;
  return (
    <>
      <Notice tone="bad" role="status" title={<Statement text={problem.message} />}>
        {problem.detail && <Output text={problem.detail} />}
      </Notice>
      <DeniedHosts
        hosts={deniedHostsIn(problem)}
        repository={repository}
        isAdmin={isAdmin}
        next="It is then checked again."
      />
      {fix}
    </>
  );
}
