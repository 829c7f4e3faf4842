import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { PageHeading } from "@/app/_ui/page-heading";
import { hasRole } from "@/lib/domain/people";
import { listRepositories } from "@/lib/queries/repositories";
import { listRunners } from "@/lib/queries/runner";
import { AddForm } from "./_parts/add-form";
import { NoRepository } from "./_parts/no-repository";
import { Repository } from "./_parts/repository";
import { TrySample } from "./_parts/try-sample";

export const metadata: Metadata = { title: "Repositories" };

export default async function RepositoriesPage(): Promise<ReactNode> {
  const person = await requirePerson("/repositories");
  const [repositories, runners] = await Promise.all([listRepositories(), listRunners()]);
  const isAdmin = hasRole(person, "admin");
  return (
    <>
      <div className="flex items-center justify-between gap-4">
        <PageHeading title="Repositories" />
        {isAdmin && !repositories.some(({ sample }) => sample) && <TrySample />}
      </div>
      {isAdmin ? <AddForm runners={runners} /> : repositories.length === 0 && <NoRepository person={person} />}
      {repositories.map((repository) => (
        <Repository key={repository.name} repository={repository} runners={runners} person={person} />
      ))}
    </>
  );
}
