import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Notice } from "@/app/_ui/notice";
import type { RepositoryView } from "@/lib/queries/repositories";
import { ChangeButton } from "./change-button";

interface Props {
  hosts: string[];
  repository: RepositoryView;
  isAdmin: boolean;
  /** What to do once they are allowed. */
  next: string;
}

export function DeniedHosts({ hosts, repository, isAdmin, next }: Props): ReactNode {
  if (hosts.length === 0) return null;
  const { name, overrides } = repository;
  const allowed = overrides.dependencyHosts ?? [];
  const allow = (host: string): ReactNode => (
    <ChangeButton name={name} settings={{ dependencyHosts: [...allowed, host] }} label={`Allow ${host}`}>
      Allow
    </ChangeButton>
  );
  return (
    <Notice tone="warn" title={`The build was denied ${hosts.length === 1 ? "a host" : "these hosts"}`}>
      <ul className="space-y-1.5">
        {hosts.map((host) => (
          <li key={host} className="flex min-h-8 flex-wrap items-center gap-x-3 gap-y-1">
            <span className="font-mono text-xs wrap-anywhere">{host}</span>
            {allowed.includes(host) ? <Badge tone="good">Allowed</Badge> : isAdmin && allow(host)}
          </li>
        ))}
      </ul>
      <p className="text-muted">
        {isAdmin
          ? `Allow only a host that you know: every build and test of ${name}, an agent's too, can then send data there. ${next}`
          : "An admin can allow a host."}
      </p>
    </Notice>
  );
}
