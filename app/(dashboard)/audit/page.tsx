import { Download, ScrollText } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { buttonClass, LinkButton } from "@/app/_ui/button";
import { Empty } from "@/app/_ui/empty";
import { PageHeading } from "@/app/_ui/page-heading";
import { hasRole } from "@/lib/domain/people";
import { KINDS, type Kind } from "@/lib/queries/audit/entries";
import { listAudit } from "@/lib/queries/audit/list";
import { AdminsOnly } from "../people/_parts/admins-only";
import { Check } from "./check";
import { Entry } from "./entry";

export const metadata: Metadata = { title: "Audit log" };

const VIEWS = { All: undefined, Decisions: "decisions", "Settings and people": "settings" } as const;
const DOWNLOADS = { CSV: "export?format=csv", JSON: "export?format=json", "Public key": "key" };

export default async function AuditPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { cursor, only: asked } = await queryOf(searchParams);
  const only = KINDS.find((kind) => kind === asked);
  const person = await requirePerson(addressOf(only, cursor));
  if (!hasRole(person, "admin")) return <AdminsOnly title="Audit log" />;
  const { items, nextCursor } = await listAudit(cursor, only);
  return (
    <>
      <PageHeading title="Audit log">
        Every decision, and every change to settings and people, newest first.
      </PageHeading>
      <Check />
      <div className="flex flex-wrap justify-between gap-2">
        <nav aria-label="Kind of entry" className="flex gap-1">
          {Object.entries(VIEWS).map(([name, kind]) => (
            <LinkButton
              key={name}
              href={addressOf(kind)}
              look={kind === only ? "plain" : "quiet"}
              aria-current={kind === only}
            >
              {name}
            </LinkButton>
          ))}
        </nav>
        <div className="flex gap-1">
          {Object.entries(DOWNLOADS).map(([name, path]) => (
            <a key={name} href={`/api/v1/audit/${path}`} download className={buttonClass("quiet")}>
              <Download className="size-4" aria-label="Download" /> {name}
            </a>
          ))}
        </div>
      </div>
      {items.length > 0 ? (
        <ol className="panel divide-y">
          {items.map((item) => (
            <Entry key={item.id} item={item} />
          ))}
        </ol>
      ) : (
        <Empty icon={ScrollText} title="Nothing here">
          Decisions and changes appear as they are made.
        </Empty>
      )}
      <div className="flex gap-2">
        {cursor && <LinkButton href={addressOf(only)}>Newest</LinkButton>}
        {nextCursor && <LinkButton href={addressOf(only, nextCursor)}>Older entries</LinkButton>}
      </div>
    </>
  );
}

function addressOf(only?: Kind, cursor?: string): string {
  const query = new URLSearchParams({ ...(only && { only }), ...(cursor && { cursor }) });
  return query.size > 0 ? `/audit?${query}` : "/audit";
}
