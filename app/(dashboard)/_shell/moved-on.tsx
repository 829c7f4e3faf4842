"use client";

import { Check, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect, useState } from "react";
import { MOVED_ON } from "@/app/_client/next-item";
import type { NextItem } from "@/lib/queries/next-item";

const SHOWN_MS = 12_000;

/** Says what was just done, since the page that it was done on has gone. */
export function MovedOn(): ReactNode {
  const [item, setItem] = useState<NextItem>();
  const dismiss = (): void => setItem(undefined);
  useEffect(() => {
    const show = (event: Event): void => setItem((event as CustomEvent<NextItem>).detail);
    addEventListener(MOVED_ON, show);
    return () => removeEventListener(MOVED_ON, show);
  }, []);
  useEffect(() => {
    const timer = item && setTimeout(() => setItem(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [item]);
  return (
    <div
      role="status"
      aria-label="Just done"
      className="pointer-events-none fixed inset-x-3 bottom-20 z-30 flex justify-center"
    >
      {item && (
        <div className="pointer-events-auto flex max-w-xl gap-2.5 rounded-lg bg-ink px-3 py-2 text-page shadow-lg">
          <Check className="mt-0.5" />
          <p className="min-w-0">
            You {item.left.did ?? "left a task"}.{item.nextId && " Here is your next."}
            <Link
              href={`/tasks/${item.left.id}`}
              prefetch={false}
              onClick={dismiss}
              className="block truncate underline"
            >
              Back to {item.left.title}
            </Link>
          </p>
          <button type="button" aria-label="Dismiss" onClick={dismiss} className="-m-1 self-start p-1.5">
            <X />
          </button>
        </div>
      )}
    </div>
  );
}
