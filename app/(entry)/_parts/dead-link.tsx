import type { ReactNode } from "react";
import { LinkButton } from "@/app/_ui/button";
import { PageHeading } from "@/app/_ui/page-heading";

export function DeadLink(): ReactNode {
  return (
    <>
      <PageHeading title="This link no longer works">
        It was used, revoked or has expired. If you used it, sign in; otherwise ask an admin for a new one.
      </PageHeading>
      <LinkButton href="/sign-in">Go to sign-in</LinkButton>
    </>
  );
}
