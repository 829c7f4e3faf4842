import type { Metadata } from "next";
import Link from "next/link";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { PageHeading } from "@/app/_ui/page-heading";
import { Properties } from "@/app/_ui/prose";
import { hasRole } from "@/lib/domain/people";
import { isFault } from "@/lib/domain/reasons";
import { getSetup } from "@/lib/queries/repositories";
import { listRunners } from "@/lib/queries/runner";
import { AdminsOnly } from "../../people/_parts/admins-only";
import { addressOf } from "../_parts/address";
import { ChangeButton } from "../_parts/change-button";
import { agentsOn } from "../_parts/runners";
import { Standing, StatusBadge } from "../_parts/standing";
import { buildRows, code } from "../_parts/summary";
import { Baseline } from "./baseline";
import { Choices } from "./choices";
import { LiveOutput } from "./live-output";
import { Step } from "./step";

export const metadata: Metadata = { title: "Set up a repository" };

export default async function SetupPage({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  const name = decodeURIComponent((await params).name);
  const person = await requirePerson(addressOf(name));
  if (!hasRole(person, "admin")) return <AdminsOnly title="Set up a repository" />;
  const [setup, runners] = await Promise.all([getSetup(name).catch(unlessMissing), listRunners()]);
  const { id, repository, offers, trial } = setup;
  const { status, settings, detected, overrides } = repository;
  const isBuilding = trial?.state === "waiting" || trial?.state === "running";
  return (
    <>
      <PageHeading title={`Set up ${name}`}>
        Your checkout is not touched. You can change all of this later, in its{" "}
        <Link href="/repositories" prefetch={false} className="link">
          settings
        </Link>
        .
      </PageHeading>
      <Step number={1} title="What was detected" aside={<StatusBadge repository={repository} />}>
        <Standing repository={repository} runners={runners} isAdmin />
        {status === "checking" && !isBuilding && <LiveOutput id={id} name={name} />}
        {settings && (
          <Properties
            rows={{
              Path: code([repository.path]),
              "Target branch": code([settings.targetBranch]),
              ...buildRows(settings),
              ...detected?.facts,
            }}
          />
        )}
        {status === "ready" && !isBuilding && <ChangeButton name={name}>Detect again</ChangeButton>}
      </Step>
      <Step number={2} title="Your choices">
        {offers || settings ? (
          <Choices
            name={name}
            overrides={overrides}
            offers={offers}
            isGradle={settings?.toolchain.kind !== "command"}
            agents={agentsOn(runners, repository.runner)}
          />
        ) : (
          <p className="text-muted">Ignored files that builds need, the agents, and where accepted work goes.</p>
        )}
      </Step>
      <Step number={3} title="Baseline">
        <Baseline setup={setup} />
      </Step>
    </>
  );
}

function unlessMissing(error: unknown): never {
  if (isFault(error) && error.code === "missing.repository") notFound();
  throw error;
}
