import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { PageHeading } from "@/app/_ui/page-heading";
import { findLink } from "@/lib/auth/links";
import { DeadLink } from "../_parts/dead-link";
import { Providers } from "../_parts/providers";
import { JoinForm } from "./form";

export const metadata: Metadata = { title: "Join" };

export default async function JoinPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { token = "" } = await queryOf(searchParams);
  const link = await findLink("invitation", token);
  if (!link) return <DeadLink />;
  return (
    <>
      <PageHeading title="You are invited">
        Join as <span className="font-medium text-ink">{link.email}</span>, with the {link.role} role.
      </PageHeading>
      <Providers next="/" />
      <JoinForm token={token} email={link.email} />
    </>
  );
}
