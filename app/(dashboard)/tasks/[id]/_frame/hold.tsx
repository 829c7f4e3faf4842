"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Mark } from "@/app/_ui/mark";
import type { TaskSummary } from "@/lib/queries/task";
import type { Moment } from "./moment";

interface Held {
  /** What has happened since the content on screen, if that is out of date. */
  overtaken: string | null;
  /** Nothing more can be done with the content on screen. */
  spent: boolean;
  /** Sends the reader's own deed. The page then follows the task, and says `told`. */
  perform(send: () => Promise<TaskSummary>, told: string): Promise<void>;
}

export const HeldContext = createContext<Held | null>(null);

export function useHeld(): Held {
  const held = use(HeldContext);
  if (!held) throw new Error("useHeld needs a Hold above it.");
  return held;
}

/** The server renders the task as it is now. While a person is asked something, this keeps what they were reading. */
export function Hold({ moment, children }: { moment: Moment; children: ReactNode }): ReactNode {
  const router = useRouter();
  const [shown, setShown] = useState({ moment, children });
  const [released, setReleased] = useState<string>();
  const [sending, setSending] = useState(false);
  const [told, setTold] = useState<string>();

  const { stamp, asks, attempt } = shown.moment;
  const holding = asks && moment.stamp !== stamp && released !== stamp;
  if (!holding && shown.children !== children) setShown({ moment, children });
  // The news of one's own decision can outrun its answer.
  const overtaken = holding && !sending ? whatHappened(shown.moment, moment) : null;

  const release = (): void => {
    setReleased(stamp);
    scrollTo({ top: 0 });
  };
  const perform: Held["perform"] = async (send, sentence) => {
    setSending(true);
    try {
      if ((await send()).attempt !== attempt) release();
      setTold(sentence);
    } finally {
      setSending(false);
      router.refresh();
    }
  };
  useEffect(() => {
    const timer = told ? setTimeout(() => setTold(undefined), 5000) : undefined;
    return () => clearTimeout(timer);
  }, [told]);

  return (
    <HeldContext value={{ overtaken, spent: holding || released === stamp, perform }}>
      {overtaken && (
        <div
          role="alert"
          className="sticky top-2 z-30 flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border border-warn/60 bg-surface p-3 shadow-lg"
        >
          <div className="flex min-w-56 flex-1 gap-2.5">
            <Mark tone="warn" />
            <p>
              <strong className="font-semibold">This page is out of date.</strong> {overtaken} Whatever you typed is
              kept.
            </p>
          </div>
          <Button look="primary" onClick={release}>
            Show the latest
          </Button>
        </div>
      )}
      {shown.children}
      <div role="status" className="pointer-events-none fixed inset-x-4 top-3 z-30 flex justify-center">
        {told && <p className="rounded-lg bg-ink px-3 py-1.5 text-page shadow-lg">{told}</p>}
      </div>
    </HeldContext>
  );
}

function whatHappened(then: Moment, now: Moment): string {
  const deed = now.lastDeed?.version !== then.lastDeed?.version && now.lastDeed?.sentence;
  const diff =
    then.diffSha &&
    now.diffSha !== then.diffSha &&
    `The diff has changed, from ${then.diffSha.slice(0, 10)} to ${now.diffSha?.slice(0, 10)}.`;
  return [deed, diff, `Now: ${now.words}.`].filter(Boolean).join(" ");
}
