import type { ReactNode } from "react";
import { LinkButton } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { Output } from "@/app/_ui/output";
import { Statement } from "@/app/_ui/prose";
import { describeCounts, type Ran } from "@/lib/domain/onboarding/trial";
import { count } from "@/lib/domain/text";
import type { RepositoryView, Setup } from "@/lib/queries/repositories";
import { requestAddress } from "../_parts/address";
import { DeniedHosts } from "../_parts/denied-hosts";
import { KnownFailures } from "./known-failures";
import { LiveOutput } from "./live-output";
import { RunAgain } from "./run-again";

export function Baseline({ setup: { id, repository, trial } }: { setup: Setup }): ReactNode {
  const { name, problem } = repository;
  if (!trial || problem) {
    return (
      <p className="text-muted">
        One sandboxed build of the target branch shows that it passes. The first task reuses it.
      </p>
    );
  }
  if (trial.state === "ran") return <Result ran={trial} repository={repository} />;
  if (trial.state === "stopped") {
    return (
      <>
        <Notice tone="bad" role="status" title={<Statement text={trial.message} />}>
          {trial.detail && <Output text={trial.detail} />}
        </Notice>
        <RunAgain name={name} />
      </>
    );
  }
  return (
    <>
      <p role="status" className="text-muted">
        {trial.state === "waiting"
          ? "Waiting for the runner."
          : "Building the target branch in the sandbox. You can leave this page."}
      </p>
      {trial.state === "running" && <LiveOutput key={trial.id} id={id} name={name} />}
    </>
  );
}

function Result({ ran, repository }: { ran: Ran; repository: RepositoryView }): ReactNode {
  const { name, overrides } = repository;
  const known = overrides.knownFailures ?? [];
  const unknown = ran.failures.filter(({ id }) => !known.includes(id));
  // Past the most that are listed, some failure is still unknown.
  const passes = !ran.breakage && unknown.length === 0 && known.length >= ran.counts.failed;
  const failing = unknown.length + ran.counts.failed - ran.failures.length;
  const title = ran.breakage
    ? `The target branch ${ran.breakage}.`
    : passes
      ? `The baseline passes${ran.failures.length > 0 ? `, but for ${count(ran.failures.length, "known failure")}` : ""}.`
      : `The target branch has ${count(failing, "failing test")}.`;
  return (
    <>
      <Notice tone={passes ? "good" : "bad"} role="status" title={<Statement text={title} />}>
        <p className="text-muted">
          {describeCounts(ran.counts)}, in {Math.ceil(ran.durationMs / 1000)} s, on{" "}
          <span className="font-mono text-xs">{ran.commit.slice(0, 10)}</span>.
        </p>
        {ran.output && <Output text={ran.output} />}
      </Notice>
      {!passes && <DeniedHosts hosts={ran.deniedHosts} repository={repository} isAdmin next="Then run it again." />}
      {!ran.breakage && unknown.length > 0 && <KnownFailures name={name} known={known} failures={unknown} />}
      <div className="flex flex-wrap items-start gap-2">
        {passes && (
          <LinkButton href={requestAddress(name)} look="primary">
            Request a change
          </LinkButton>
        )}
        <RunAgain name={name} />
      </div>
    </>
  );
}
