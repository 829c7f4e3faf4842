import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { PageHeading } from "@/app/_ui/page-heading";
import { currentPerson } from "@/lib/auth/caller";
import { interruptedPath } from "@/lib/auth/session";
import { needsSetup } from "@/lib/auth/setup-link";
import { anyoneHasPasskey } from "@/lib/queries/passkeys";
import { Providers } from "../_parts/providers";
import { refusalWords } from "../refusals";
import { returnPath } from "../return-path";
import { SignInForm } from "./form";
import { PasskeySignIn } from "./passkey";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { next: asked, error, code } = await queryOf(searchParams);
  const next = returnPath(error ? await interruptedPath() : asked);
  if (!error && (await currentPerson())) redirect(next);
  return (
    <>
      <PageHeading title="Sign in" />
      {(await needsSetup()) && (
        <Notice tone="accent" title="There is no admin yet">
          Open the setup link that Countersign printed in the terminal when it started.
        </Notice>
      )}
      <ErrorNotice message={error && refusalWords(code ?? error)} />
      <Providers next={next} />
      <SignInForm next={next} />
      {(await anyoneHasPasskey()) && <PasskeySignIn next={next} />}
      <p className="text-center text-xs text-muted">Forgot your password? Ask an admin.</p>
    </>
  );
}
