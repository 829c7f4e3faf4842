import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { Fold } from "@/app/_ui/fold";
import { Markdown } from "@/app/_ui/markdown";
import { ListSection } from "@/app/_ui/prose";
import type { Receipt } from "@/lib/domain/review/receipt";

export function CoderReceipt({ receipt }: { receipt: Receipt }): ReactNode {
  return (
    <Fold
      summary={
        <>
          The coder's own account <Badge>Unverified claim</Badge>
        </>
      }
    >
      <Markdown text={receipt.summary} />
      <ListSection title="It says that it checked" items={receipt.evidence} />
      <ListSection title="Risks that it names" items={receipt.residualRisks} />
    </Fold>
  );
}
