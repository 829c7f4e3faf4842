import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { PageHeading } from "@/app/_ui/page-heading";
import { needsSetup } from "@/lib/auth/setup-link";
import { SetupForm } from "./form";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { token } = await queryOf(searchParams);
  if (!token || !(await needsSetup())) redirect("/sign-in");
  return (
    <>
      <PageHeading title="Welcome">Create the first account. This link works once.</PageHeading>
      <SetupForm token={token} />
    </>
  );
}
