import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { Notice } from "@/app/_ui/notice";
import { PageHeading } from "@/app/_ui/page-heading";
import { chosenAgent } from "@/lib/domain/agent-choice";
import { hasRole } from "@/lib/domain/people";
import { listRepositories } from "@/lib/queries/repositories";
import { runnerOf } from "@/lib/queries/runner";
import { NoRepository } from "../../repositories/_parts/no-repository";
import { type Choice, RequestForm } from "./form";

export const metadata: Metadata = { title: "New request" };

export default async function NewRequestPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const person = await requirePerson("/tasks/new");
  if (!hasRole(person, "member"))
    return <Notice tone="accent" title="A request takes the member role, and yours is viewer." />;
  const [{ repo }, choices] = await Promise.all([queryOf(searchParams), repositoryChoices()]);
  const first =
    choices.find(({ name }) => name === repo) ??
    choices.find(({ sample, problem }) => !sample && !problem) ??
    choices[0];
  return (
    <div className="mx-auto max-w-3xl space-y-5">
      <PageHeading title="New request" />
      {first ? <RequestForm choices={choices} first={first.name} /> : <NoRepository person={person} />}
    </div>
  );
}

async function repositoryChoices(): Promise<Choice[]> {
  return Promise.all(
    (await listRepositories()).map(async ({ name, sample, overrides, problem }) => {
      const runner = await runnerOf({ name });
      return {
        name,
        sample,
        scripted: runner
          ? Object.values(overrides.agents ?? {}).some((choice) => chosenAgent(runner.agents, choice)?.scripted)
          : sample,
        problem: problem?.message ?? null,
        agents: runner?.agents.filter((agent) => sample || agent.name !== "sample").map((agent) => agent.name) ?? [],
      };
    }),
  );
}
