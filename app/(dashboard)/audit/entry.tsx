import Link from "next/link";
import type { ReactNode } from "react";
import { Ago } from "@/app/_ui/ago";
import type { AuditItem } from "@/lib/queries/audit/list";
import { Terms } from "./terms";

export function Entry({ item: { at, by, deed, task, decision, changes } }: { item: AuditItem }): ReactNode {
  const [name, address] = by.split(/ <|>$/);
  return (
    <li className="flex justify-between gap-x-6 gap-y-0.5 px-4 py-2.5 max-sm:flex-col">
      <div className="min-w-0 space-y-0.5">
        <p>
          <span className="font-semibold">{name}</span> {deed}{" "}
          {task && (
            <Link href={`/tasks/${task.id}`} prefetch={false} className="link">
              {task.title}
            </Link>
          )}
        </p>
        {decision && <Terms decision={decision} />}
        {changes.map(({ what, from, to }) => (
          <p key={what} className="text-xs/5 text-muted">
            {what}:{" "}
            {from && (
              <>
                {to ? "from" : "was"} <span className="text-ink">{from}</span>
              </>
            )}
            {from && to && " to "}
            <span className="text-ink">{to}</span>
          </p>
        ))}
      </div>
      <p className="text-xs/5 text-muted sm:max-w-1/3 sm:shrink-0 sm:text-right">
        {address && `${address} · `}
        <Ago at={at} />
      </p>
    </li>
  );
}
