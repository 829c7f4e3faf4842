import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "./_ui/button";
import { Empty } from "./_ui/empty";

export default function NotFound(): ReactNode {
  return (
    <div className="mx-auto max-w-xl px-4 py-16">
      <Empty
        icon={SearchX}
        title="Nothing is at this address"
        actions={<LinkButton href="/tasks">Search tasks</LinkButton>}
      >
        The link may be mistyped, or belong to another installation.
      </Empty>
    </div>
  );
}
