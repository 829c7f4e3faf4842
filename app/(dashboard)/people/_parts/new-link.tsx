import type { ReactNode } from "react";
import { CopyField } from "@/app/_ui/copy-field";
import { Notice } from "@/app/_ui/notice";
import type { IssuedLink } from "@/lib/auth/links";
import { Expiry } from "./expiry";

export function NewLink({ link }: { link: IssuedLink }): ReactNode {
  return (
    <Notice tone="good" role="status" title={`Send this link to ${link.email}`}>
      <CopyField label={`Link for ${link.email}`} value={link.url} />
      <p className="text-xs text-muted">
        It is shown only now, works once for whoever has it, and <Expiry at={link.expiresAt} />.
      </p>
    </Notice>
  );
}
