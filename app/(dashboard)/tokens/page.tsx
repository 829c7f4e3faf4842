import { KeyRound } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { requirePerson } from "@/app/_server/require-person";
import { Empty } from "@/app/_ui/empty";
import { PageHeading } from "@/app/_ui/page-heading";
import { hasRole } from "@/lib/domain/people";
import { DEFAULT_DAYS } from "@/lib/domain/tokens";
import { listTokens } from "@/lib/queries/tokens";
import { NewToken } from "./new-token";
import { TokenRow } from "./token-row";

export const metadata: Metadata = { title: "API tokens" };

export default async function TokensPage(): Promise<ReactNode> {
  const person = await requirePerson("/tokens");
  const isAdmin = hasRole(person, "admin");
  const tokens = await listTokens(isAdmin ? undefined : person.id);
  return (
    <>
      <PageHeading title="API tokens">
        A token lets a script, the command line or your assistant act as you. No token can decide. See the{" "}
        <Link href="/api-reference" prefetch={false} className="underline">
          API reference
        </Link>
        .
      </PageHeading>
      <NewToken role={person.role} usualDays={DEFAULT_DAYS} />
      {tokens.length === 0 ? (
        <Empty icon={KeyRound} title="No tokens yet">
          Make one above, and give it to the command line as COUNTERSIGN_TOKEN.
        </Empty>
      ) : (
        <section aria-labelledby="tokens" className="space-y-2">
          <h2 id="tokens" className="font-semibold">
            {isAdmin ? "Everyone's tokens" : "Your tokens"}
          </h2>
          <ul className="panel divide-y">
            {tokens.map((token) => (
              <TokenRow key={token.id} token={token} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
