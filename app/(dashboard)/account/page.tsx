import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { queryOf, type SearchParams } from "@/app/_server/search-params";
import { Notice } from "@/app/_ui/notice";
import { PageHeading } from "@/app/_ui/page-heading";
import { listTeam } from "@/lib/queries/team";
import { ROLE_WORDS } from "../people/_parts/roles";
import { waysIn } from "../people/_parts/ways-in";
import { NotificationSettings } from "./_parts/notifications";
import { Passkeys } from "./_parts/passkeys";
import { PasswordForm } from "./_parts/password-form";

export const metadata: Metadata = { title: "Your account" };

export default async function AccountPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const person = await requirePerson("/account");
  const { changed } = await queryOf(searchParams);
  const [account] = await listTeam({ id: person.id });
  const { name, may } = ROLE_WORDS[person.role];
  const facts = {
    Name: person.name,
    Email: person.email,
    Role: `${name}. ${may}`,
    "Sign-in": account && waysIn(account),
  };
  return (
    <div className="mx-auto max-w-2xl space-y-5">
      <PageHeading title="Your account" />
      {changed === "password" && (
        <Notice tone="good" role="status">
          Your password was changed, and your other sessions have ended.
        </Notice>
      )}
      <dl className="panel space-y-2 p-4">
        {Object.entries(facts).map(([term, fact]) => (
          <div key={term} className="grid grid-cols-[4.5rem_minmax(0,1fr)] gap-3">
            <dt className="text-muted">{term}</dt>
            <dd>{fact}</dd>
          </div>
        ))}
      </dl>
      <section aria-labelledby="password" className="panel space-y-3 p-4">
        <h2 id="password" className="font-semibold">
          Password
        </h2>
        {account?.hasPassword ? (
          <PasswordForm email={person.email} />
        ) : (
          <p className="text-muted">You have none. If you need one, an admin can make you a reset link.</p>
        )}
      </section>
      <Passkeys person={person} hasPassword={Boolean(account?.hasPassword)} />
      <NotificationSettings person={person} />
    </div>
  );
}
