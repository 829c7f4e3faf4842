import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/app/_ui/button";
import { Empty } from "@/app/_ui/empty";
import { PageHeading } from "@/app/_ui/page-heading";

export function AdminsOnly({ title }: { title: string }): ReactNode {
  return (
    <>
      <PageHeading title={title} />
      <Empty
        icon={Lock}
        title="This page is for admins"
        actions={<LinkButton href="/account">Your account</LinkButton>}
      >
        An admin can change your role, invite someone, or make you a reset link.
      </Empty>
    </>
  );
}
