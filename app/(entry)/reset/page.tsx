import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { PageHeading } from "@/app/_ui/page-heading";
import { findLink } from "@/lib/auth/links";
import { DeadLink } from "../_parts/dead-link";
import { ResetForm } from "./form";

export const metadata: Metadata = { title: "Reset your password" };

export default async function ResetPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { token = "" } = await queryOf(searchParams);
  const link = await findLink("reset", token);
  if (!link) return <DeadLink />;
  return (
    <>
      <PageHeading title="Reset your password">
        This signs <span className="font-medium text-ink">{link.email}</span> out everywhere else, and removes any
        passkeys.
      </PageHeading>
      <ResetForm token={token} email={link.email} />
    </>
  );
}
