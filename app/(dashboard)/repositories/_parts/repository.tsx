import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { LinkButton } from "@/app/_ui/button";
import { Fold } from "@/app/_ui/fold";
import { Notice } from "@/app/_ui/notice";
import { Output } from "@/app/_ui/output";
import { Properties, Statement } from "@/app/_ui/prose";
import { hasRole, type Person } from "@/lib/domain/people";
import type { RunnerInfo } from "@/lib/domain/runner";
import type { Settings } from "@/lib/domain/settings";
import type { RepositoryView } from "@/lib/queries/repositories";
import { FixForm } from "./fix-form";
import { Remove } from "./remove";
import { editable, ROLES } from "./settings-fields";
import { SettingsForm } from "./settings-form";

interface Props {
  repository: RepositoryView;
  agents: RunnerInfo["agents"];
  person: Person;
}

const STATUS = {
  checking: ["neutral", "Checking"],
  problem: ["bad", "Needs a fix"],
  ready: ["good", "Ready"],
} as const;

export function Repository({ repository, agents, person }: Props): ReactNode {
  const { name, path, status, problem, settings, overrides } = repository;
  const isAdmin = hasRole(person, "admin");
  return (
    <section aria-label={name} className="panel space-y-4 p-4">
      <header className="flex flex-wrap items-start justify-between gap-2">
        <div className="min-w-0 space-y-0.5">
          <h2 className="flex items-center gap-2 text-base font-semibold">
            {name} <Badge tone={STATUS[status][0]}>{STATUS[status][1]}</Badge>
          </h2>
          <p className="font-mono text-xs text-muted wrap-anywhere">{path}</p>
        </div>
        <div className="flex gap-1">
          {isAdmin && <Remove name={name} />}
          {status === "ready" && hasRole(person, "member") && (
            <LinkButton href={`/tasks/new?${new URLSearchParams({ repo: name })}`}>Request a change</LinkButton>
          )}
        </div>
      </header>
      {status === "checking" && (
        <p role="status" className="text-muted">
          The runner is reading the repository and asking Gradle for its tasks. A first check downloads the build's
          plugins, and can take minutes.
        </p>
      )}
      {problem && (
        <Notice tone="bad" role="status" title={<Statement text={problem.message} />}>
          {problem.detail && <Output text={problem.detail} />}
        </Notice>
      )}
      {problem && isAdmin && <FixForm repository={repository} />}
      {settings && <Summary settings={settings} agents={agents} />}
      {settings && isAdmin && (
        <Fold summary={<span className="font-medium">Settings</span>}>
          <SettingsForm name={name} settings={editable(settings, overrides)} agents={agents} />
        </Fold>
      )}
    </section>
  );
}

function Summary({ settings, agents }: { settings: Settings } & Pick<Props, "agents">): ReactNode {
  const { test, assemble, lint, device } = settings.toolchain;
  const code = (items: string[]): ReactNode =>
    items.length > 0 && <span className="font-mono text-xs">{items.join(", ")}</span>;
  const agentOf = (role: (typeof ROLES)[number]): string => {
    const name = settings.agents[role];
    const scripted = agents.some((agent) => agent.name === name && agent.scripted);
    return `${name ?? "The runner's choice"}${scripted ? " (scripted agent)" : ""}`;
  };
  const oneForAll = new Set(ROLES.map(agentOf)).size === 1;
  return (
    <Properties
      rows={{
        "Lands on": code([settings.targetBranch]),
        Agents: oneForAll ? agentOf("coder") : ROLES.map((role) => `${role}: ${agentOf(role)}`).join(" · "),
        "Gradle runs": code([...test, ...assemble, ...lint]),
        "On a device": code(device),
        "Tests are in": code(settings.testPaths),
        "Builds reach": code(settings.dependencyHosts) || "No host",
        "Also protected": code(settings.protectedPaths),
        "Copied in": code(settings.copyFiles),
        "Known failures": code(settings.knownFailures),
      }}
    />
  );
}
