import { ScrollText } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { LinkButton } from "@/app/_ui/button";
import { Empty } from "@/app/_ui/empty";
import { PageHeading } from "@/app/_ui/page-heading";
import { hasRole } from "@/lib/domain/people";
import { listAudit } from "@/lib/queries/audit/list";
import { AdminsOnly } from "../people/_parts/admins-only";
import { Entry } from "./entry";

export const metadata: Metadata = { title: "Audit log" };

export default async function AuditPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { cursor } = await queryOf(searchParams);
  const person = await requirePerson(cursor ? `/audit?${new URLSearchParams({ cursor })}` : "/audit");
  if (!hasRole(person, "admin")) return <AdminsOnly title="Audit log" />;
  const { items, nextCursor } = await listAudit(cursor);
  return (
    <>
      <PageHeading title="Audit log">Every change to settings and people, newest first.</PageHeading>
      {items.length > 0 ? (
        <ol className="panel divide-y">
          {items.map((item) => (
            <Entry key={item.id} item={item} />
          ))}
        </ol>
      ) : (
        <Empty icon={ScrollText} title="Nothing here">
          Changes appear as they are made. Decisions on a task are in its own history.
        </Empty>
      )}
      <div className="flex gap-2">
        {cursor && <LinkButton href="/audit">Newest</LinkButton>}
        {nextCursor && <LinkButton href={`/audit?cursor=${nextCursor}`}>Older changes</LinkButton>}
      </div>
    </>
  );
}
