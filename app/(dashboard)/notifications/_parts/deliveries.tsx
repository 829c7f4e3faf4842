"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { Ago } from "@/app/_ui/ago";
import { Badge } from "@/app/_ui/badge";
import type { Tone } from "@/app/_ui/tone";
import { count } from "@/lib/domain/text";
import type { ShownDelivery } from "@/lib/queries/deliveries";

const STATUSES: Record<ShownDelivery["status"], { words: string; tone: Tone }> = {
  sending: { words: "Sending", tone: "neutral" },
  retrying: { words: "Will retry", tone: "warn" },
  delivered: { words: "Delivered", tone: "good" },
  failed: { words: "Failed", tone: "bad" },
};

export function Deliveries({ deliveries }: { deliveries: ShownDelivery[] }): ReactNode {
  useRefreshWhile(deliveries.some(({ status }) => status === "sending"));
  return (
    <section aria-label="Recent deliveries" className="panel">
      <div className="space-y-1 p-4">
        <h2 className="font-semibold">Recent deliveries</h2>
        {deliveries.length === 0 && <p className="text-muted">Nothing was sent in the last week.</p>}
      </div>
      <ul>
        {deliveries.map(({ id, to, subject, path, status, attempts, error, at }) => (
          <li key={id} className="flex items-start gap-3 border-t px-4 py-3">
            <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
              <Link href={path} prefetch={false} className="font-medium hover:underline">
                {subject}
              </Link>
              <p className="text-xs/4.5 text-muted">
                To {to} · <Ago at={at} />
                {attempts > 1 && ` · ${count(attempts, "attempt")}`}
              </p>
              {error && <p className="text-xs/4.5 text-bad">{error}</p>}
            </div>
            <Badge tone={STATUSES[status].tone}>{STATUSES[status].words}</Badge>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** A delivery's result is not in the event stream, which every role reads. */
function useRefreshWhile(isSending: boolean): void {
  const router = useRouter();
  useEffect(() => {
    if (!isSending) return;
    const timer = setInterval(() => document.hidden || router.refresh(), 1500);
    return () => clearInterval(timer);
  }, [isSending, router]);
}
