import { SearchX } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { LinkButton } from "@/app/_ui/button";
import { Empty } from "@/app/_ui/empty";
import { ErrorNotice } from "@/app/_ui/notice";
import { PageHeading } from "@/app/_ui/page-heading";
import { TaskList } from "@/app/_ui/task-list";
import { isFault } from "@/lib/domain/reasons";
import { listTasks } from "@/lib/queries/list-tasks";
import { listRepositories } from "@/lib/queries/repositories";
import { activeTeam } from "@/lib/queries/teammates";
import { Filters } from "./filters";

export const metadata: Metadata = { title: "Tasks" };

export default async function TasksPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const query = await queryOf(searchParams);
  await requirePerson(addressOf(query));
  const repositories = (await listRepositories()).map(({ name }) => name);
  return (
    <>
      <PageHeading title="Tasks" />
      <search>
        <Filters key={addressOf(query)} query={query} repositories={repositories} people={await activeTeam()} />
      </search>
      <Results query={query} />
    </>
  );
}

async function Results({ query }: { query: Record<string, string> }): Promise<ReactNode> {
  const list = await listTasks(query).catch((error: unknown) => (isFault(error) ? error : Promise.reject(error)));
  if (isFault(list)) return <ErrorNotice message={`This filter is not valid. ${list.message}`} />;
  const { items, nextCursor } = list;
  if (items.length > 0 || nextCursor) {
    return (
      <>
        <TaskList tasks={items} />
        {nextCursor && <LinkButton href={addressOf({ ...query, cursor: nextCursor })}>Older tasks</LinkButton>}
      </>
    );
  }
  return Object.values(query).some(Boolean) ? (
    <Empty icon={SearchX} title="No task matches" actions={<LinkButton href="/tasks">Clear the filter</LinkButton>}>
      Every word must be in a task's ID, its title or the start of its request.
    </Empty>
  ) : (
    <Empty icon={SearchX} title="No task yet">
      Every request becomes a task, and stays here with its evidence after it has ended.
    </Empty>
  );
}

function addressOf(query: Record<string, string>): string {
  return `/tasks?${new URLSearchParams(query)}`.replace(/\?$/, "");
}
