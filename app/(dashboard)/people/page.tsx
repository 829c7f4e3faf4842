import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { PageHeading } from "@/app/_ui/page-heading";
import { currentOrigin } from "@/lib/auth/caller";
import { reachWarning } from "@/lib/auth/links";
import { hasRole } from "@/lib/domain/people";
import { listOpenLinks, listTeam } from "@/lib/queries/team";
import { AdminsOnly } from "./_parts/admins-only";
import { Invite } from "./_parts/invite";
import { OpenLinks } from "./_parts/open-links";
import { PersonRow } from "./_parts/person-row";

export const metadata: Metadata = { title: "People" };

export default async function PeoplePage(): Promise<ReactNode> {
  const person = await requirePerson("/people");
  if (!hasRole(person, "admin")) return <AdminsOnly title="People" />;
  const [team, links] = await Promise.all([listTeam(), listOpenLinks()]);
  const openIds = links.map(({ id }) => id);
  return (
    <>
      <PageHeading title="People">Only those who are invited can sign in.</PageHeading>
      <Invite openIds={openIds} warning={reachWarning(await currentOrigin())} />
      <OpenLinks links={links} />
      <section aria-labelledby="accounts" className="space-y-2">
        <h2 id="accounts" className="font-semibold">
          Accounts
        </h2>
        <ul className="panel divide-y">
          {team.map((teammate) => (
            <PersonRow key={teammate.id} person={teammate} openIds={openIds} isYou={teammate.id === person.id} />
          ))}
        </ul>
      </section>
    </>
  );
}
