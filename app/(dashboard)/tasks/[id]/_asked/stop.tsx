import Link from "next/link";
import type { ReactNode } from "react";
import { Output } from "@/app/_ui/output";
import { Statement } from "@/app/_ui/prose";
import { DeniedHosts } from "@/app/(dashboard)/repositories/_parts/denied-hosts";
import { deniedHostsIn } from "@/lib/domain/denied-hosts";
import { type Caller, hasRole } from "@/lib/domain/people";
import { actionsFor } from "@/lib/domain/task/stops";
import type { Stop as Stopped, Task } from "@/lib/domain/task/task";
import { getRepository } from "@/lib/queries/repositories";
import { Card } from "./card";
import { StopActions } from "./stop-actions";

/** A refusal's output was written for the coder, in Markdown. */
const MARKDOWN_FENCE = /^`{3,}$\n?/gm;

export async function Stop({ task, stop, person }: { task: Task; stop: Stopped; person: Caller }): Promise<ReactNode> {
  const isAdmin = hasRole(person, "admin");
  const hosts = deniedHostsIn(stop);
  const repository = hosts.length > 0 && (await getRepository(task.repository.name));
  return (
    <Card title="Why it stopped" aside={<code className="code">{stop.code}</code>}>
      <div className="space-y-3 p-4">
        <p className="font-medium">
          <Statement text={stop.message} />
        </p>
        {stop.detail && <Output text={stop.detail.replace(MARKDOWN_FENCE, "")} />}
        {repository && (
          <DeniedHosts hosts={hosts} repository={repository} isAdmin={isAdmin} next="Then let the task go on." />
        )}
        {/^(setup|baseline)\./.test(stop.code) && isAdmin && (
          <Link href="/repositories" prefetch={false} className="link">
            Open the repository's settings
          </Link>
        )}
      </div>
      <div className="px-4 py-3">
        {hasRole(person, "approver") ? (
          <StopActions taskId={task.id} actions={actionsFor(task)} />
        ) : (
          <p className="text-muted">An approver can take it on from here.</p>
        )}
      </div>
    </Card>
  );
}
