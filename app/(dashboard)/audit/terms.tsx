import type { ReactNode } from "react";
import { Hash } from "@/app/_ui/hash";
import { EMPTY_DIFF_SHA } from "@/lib/domain/hash";
import { oneLine } from "@/lib/domain/text";
import type { AuditItem } from "@/lib/queries/audit/list";

/** What a decision was bound to, and what was said with it. */
export function Terms({ decision }: { decision: NonNullable<AuditItem["decision"]> }): ReactNode {
  const { repository, targetBranch, diffSha, passkey, comment, waivers = {} } = decision;
  const said = [comment, ...Object.entries(waivers).map(([id, reason]) => `Waived ${id}: ${reason}`)];
  return (
    <div className="text-xs/5 text-muted">
      <p>
        {[repository, targetBranch, passkey && "signed with a passkey"].filter(Boolean).join(" · ")}
        {diffSha !== EMPTY_DIFF_SHA && (
          <>
            {" · diff "}
            <Hash value={diffSha} label="diff SHA" />
          </>
        )}
      </p>
      {said.map((text) => text && <p key={text}>“{oneLine(text, 300)}”</p>)}
    </div>
  );
}
