import { Server } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { Empty } from "@/app/_ui/empty";
import { Notice } from "@/app/_ui/notice";
import { PageHeading } from "@/app/_ui/page-heading";
import { hasRole } from "@/lib/domain/people";
import { listOf } from "@/lib/domain/text";
import { runnerBoard } from "@/lib/queries/runner-board";
import { Runner } from "./_parts/runner";

export const metadata: Metadata = { title: "Runners" };

export default async function RunnersPage(): Promise<ReactNode> {
  const person = await requirePerson("/runners");
  const { runners, unserved, isShared } = await runnerBoard();
  return (
    <>
      <PageHeading title="Runners">
        {isShared
          ? "Each runs the agents and builds of its own repositories."
          : "One runner serves every repository. With Postgres there can be several."}
      </PageHeading>
      {runners.length === 0 && (
        <Empty icon={Server} title="No runner has reported yet">
          Start one with <code>countersign worker</code>, on a machine that has your repositories.
        </Empty>
      )}
      {runners.length > 0 && unserved.length > 0 && (
        <Notice tone="warn" title={`No runner serves ${listOf(unserved.map(({ name }) => name))}`}>
          Tasks there wait. Start a runner on the machine that has the folder, or correct its path or its runner under
          Repositories.
        </Notice>
      )}
      {runners.map((runner) => (
        <Runner key={runner.name} runner={runner} removable={isShared && hasRole(person, "admin")} />
      ))}
    </>
  );
}
