import Link from "next/link";
import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import { Badge, ScriptedBadge } from "@/app/_ui/badge";
import { Notice } from "@/app/_ui/notice";
import { Statement } from "@/app/_ui/prose";
import type { RunnerCard } from "@/lib/queries/runner-board";
import { RemoveRunner } from "./remove-runner";

export function Runner({ runner, removable }: { runner: RunnerCard; removable: boolean }): ReactNode {
  const { name, online, problem, seenAt, slots, sandbox, agents, repositories } = runner;
  return (
    <section aria-label={name} className="panel space-y-4 p-4">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <h2 className="font-semibold wrap-anywhere">{name}</h2>
        {online ? (
          <Badge tone={problem ? "bad" : "good"}>{problem ? "Cannot work" : "Online"}</Badge>
        ) : (
          <>
            <Badge tone="warn">Offline</Badge>
            <span className="grow text-muted">
              Last heard <Ago at={seenAt} />
            </span>
            {removable && <RemoveRunner name={name} />}
          </>
        )}
      </div>
      {problem && (
        <Notice tone="bad">
          <Statement text={problem.message} />
        </Notice>
      )}
      <dl className="grid gap-4 sm:grid-cols-3">
        <Facts title="Builds">
          {slots && <li>{slots === 1 ? "1 slot" : `${slots} slots`}</li>}
          <li>{sandbox === "off" ? <Badge tone="warn">Sandbox off</Badge> : "Sandboxed"}</li>
        </Facts>
        <Facts title="Agents">
          {agents.map((agent) => (
            <li key={agent.name}>
              {agent.name} {agent.scripted ? <ScriptedBadge /> : <span className="text-muted">{agent.model}</span>}
            </li>
          ))}
          {agents.length === 0 && <li>None. Install one there, or name it in runner.json.</li>}
        </Facts>
        <Facts title="Repositories">
          {repositories.map(({ name, underWay }) => (
            <li key={name}>
              <Link href={`/tasks?repo=${encodeURIComponent(name)}`} prefetch={false} className="link">
                {name}
              </Link>{" "}
              <span className="text-muted">
                {underWay ? `${underWay} ${online ? "under way" : "waiting"}` : "idle"}
              </span>
            </li>
          ))}
          {repositories.length === 0 && <li>None yet</li>}
        </Facts>
      </dl>
    </section>
  );
}

function Facts({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 space-y-1">
      <dt className="text-muted">{title}</dt>
      <dd>
        <ul className="space-y-1 wrap-anywhere">{children}</ul>
      </dd>
    </div>
  );
}
