import { CircleCheck } from "lucide-react";
import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { LinkButton } from "@/app/_ui/button";
import { Empty } from "@/app/_ui/empty";
import { PageHeading } from "@/app/_ui/page-heading";
import { TaskList } from "@/app/_ui/task-list";
import { hasRole } from "@/lib/domain/people";
import { byUrgency } from "@/lib/domain/schedule/schedule";
import { type QueueItem, queueOf } from "@/lib/queries/queue";
import { listRepositories } from "@/lib/queries/repositories";
import { NoRepository } from "./repositories/_parts/no-repository";

const loadQueue = cache(queueOf);

export async function generateMetadata(): Promise<Metadata> {
  const { waiting } = await loadQueue(await requirePerson("/"));
  return { title: waiting > 0 ? `(${waiting}) Queue` : "Queue" };
}

export default async function QueuePage(): Promise<ReactNode> {
  const person = await requirePerson("/");
  const [queue, repositories] = await Promise.all([loadQueue(person), listRepositories()]);
  const request = hasRole(person, "member") && (
    <LinkButton href="/tasks/new" look="primary">
      Request a change
    </LinkButton>
  );
  return (
    <>
      <div className="flex items-baseline justify-between">
        <PageHeading title="Queue" />
        <p className="text-xs text-muted max-md:hidden">
          <kbd className="key">j</kbd> <kbd className="key">k</kbd> move · <kbd className="key">o</kbd> open ·{" "}
          <kbd className="key">?</kbd> all keys
        </p>
      </div>
      {repositories.length === 0 && <NoRepository person={person} />}
      {repositories.length > 0 && queue.waiting === 0 && (
        <Empty icon={CircleCheck} title="All clear" actions={request}>
          Nothing is waiting for you. Questions, approvals and stops appear here as they come.
        </Empty>
      )}
      <Group title="Your turn" tasks={queue.yours} />
      <Group title="Stopped" tasks={queue.stopped} />
      <Group title="Running" tasks={queue.running.filter(({ waiting }) => !waiting)} />
      <Group title="Queued" tasks={queue.running.filter(({ waiting }) => waiting).sort(byUrgency)} />
      <Group title="Waiting on others" tasks={queue.others} />
      <Group title="Ended lately" tasks={queue.ended} />
    </>
  );
}

function Group({ title, tasks }: { title: string; tasks: QueueItem[] }): ReactNode {
  if (tasks.length === 0) return null;
  return (
    <section aria-label={title} className="space-y-2">
      <h2 className="font-semibold">
        {title} <span className="pl-1 font-normal text-muted">{tasks.length}</span>
      </h2>
      <TaskList tasks={tasks} />
    </section>
  );
}
