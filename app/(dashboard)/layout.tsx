import { CircleUser, LogOut, Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { signedInPerson } from "@/app/_server/require-person";
import { Button, buttonClass, LinkButton } from "@/app/_ui/button";
import { Logo } from "@/app/_ui/logo";
import { leave } from "@/app/(entry)/actions";
import { hasRole } from "@/lib/domain/people";
import { BrowserNotifications } from "./_shell/browser-notifications";
import { Keyboard } from "./_shell/keys/keyboard";
import { Live } from "./_shell/live";
import { MovedOn } from "./_shell/moved-on";
import { Nav, SettingsNav } from "./_shell/nav";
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
          <Nav isAdmin={hasRole(person, "admin")} />
          <div className="-mr-2 ml-auto flex items-center gap-0.5">
            {hasRole(person, "member") && (
              <LinkButton href="/tasks/new" aria-label="New request" data-key="n">
                <Plus /> <span className="max-lg:hidden">New request</span>
              </LinkButton>
            )}
            <Keyboard role={person.role} />
            <Link
              href="/account"
              prefetch={false}
              title={`${person.email}, ${person.role}`}
              className={`${buttonClass("quiet")} px-2!`}
            >
              <CircleUser />
              <span className="sr-only">Your account: </span>
              <span className="max-w-40 truncate max-lg:sr-only">{person.name}</span>
            </Link>
            <form action={leave} className="flex">
              <Button type="submit" look="quiet" aria-label="Sign out" title="Sign out" className="px-2!">
                <LogOut />
              </Button>
            </form>
          </div>
        </div>
        <SettingsNav isAdmin={hasRole(person, "admin")} />
      </header>
      <main id="main" data-person={person.id} className="mx-auto max-w-6xl space-y-5 px-4 py-6 sm:px-6">
        <RunnerNotice />
        {children}
      </main>
      <Live />
      <BrowserNotifications />
      <MovedOn />
    </>
  );
}
