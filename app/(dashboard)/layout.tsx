import { LogOut, Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { signedInPerson } from "@/app/_server/require-person";
import { Button, LinkButton } from "@/app/_ui/button";
import { Logo } from "@/app/_ui/logo";
import { leave } from "@/app/(entry)/actions";
import { hasRole } from "@/lib/domain/people";
import { Live } from "./_shell/live";
import { Nav } from "./_shell/nav";
import { RunnerNotice } from "./_shell/runner-notice";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const person = await signedInPerson();
  // The page redirects: only it knows where to come back to.
  if (!person) return children;
  return (
    <>
      <a href="#main" className="link sr-only focus:not-sr-only focus:absolute focus:bg-surface focus:p-3">
        Skip to the content
      </a>
      <header className="border-b bg-surface">
        <div className="mx-auto flex max-w-6xl flex-wrap items-center gap-x-6 gap-y-1.5 px-4 py-2 sm:px-6">
          <Link href="/" prefetch={false}>
            <Logo />
          </Link>
          <Nav />
          <form action={leave} className="-mr-2 ml-auto flex items-center gap-1">
            {hasRole(person, "member") && (
              <LinkButton href="/tasks/new">
                <Plus /> New request
              </LinkButton>
            )}
            <span className="max-w-48 truncate pl-3 text-muted max-lg:hidden" title={`${person.email}, ${person.role}`}>
              {person.name}
            </span>
            <Button type="submit" look="quiet" aria-label="Sign out" title="Sign out">
              <LogOut />
            </Button>
          </form>
        </div>
      </header>
      <main id="main" className="mx-auto max-w-6xl space-y-5 px-4 py-6 sm:px-6">
        <RunnerNotice />
        {children}
      </main>
      <Live />
    </>
  );
}
