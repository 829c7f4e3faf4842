import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { Notice } from "@/app/_ui/notice";
import { PageHeading } from "@/app/_ui/page-heading";
import { currentPerson } from "@/lib/auth/caller";
import { needsSetup } from "@/lib/auth/setup-link";
import { returnPath } from "../return-path";
import { SignInForm } from "./form";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const next = returnPath((await queryOf(searchParams)).next);
  if (await currentPerson()) redirect(next);
  return (
    <>
      <PageHeading title="Sign in" />
      {(await needsSetup()) && (
        <Notice tone="accent" title="There is no admin yet">
          Open the setup link that Countersign printed in the terminal when it started.
        </Notice>
      )}
      <SignInForm next={next} />
    </>
  );
}
