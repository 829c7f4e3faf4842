"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./_ui/button";
import { Empty } from "./_ui/empty";

export default function PageError(): ReactNode {
  return (
    <div className="mx-auto max-w-xl px-4 py-16">
      <Empty
        icon={TriangleAlert}
        title="This page could not be shown"
        actions={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        Your drafts are kept. If it happens again, the server's log has the cause.
      </Empty>
    </div>
  );
}
