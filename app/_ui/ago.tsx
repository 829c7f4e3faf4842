"use client";

import { type ReactNode, useEffect, useState } from "react";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

/** With `waiting`, it reads "waiting 5 min" and not "5 min ago". */
export function Ago({ at, waiting }: { at: string; waiting?: boolean }): ReactNode {
  // The server's clock and time zone are not the reader's, so the first effect renders it again.
  const [now, setNow] = useState<number>();
  useEffect(() => {
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), 20_000);
    return () => clearInterval(timer);
  }, []);
  const seconds = ((now ?? Date.now()) - Date.parse(at)) / 1000;
  const [unit, size] = UNITS.find(([, length]) => seconds >= length) ?? [];
  const passed = size && `${Math.floor(seconds / size)} ${unit}`;
  return (
    <time
      dateTime={at}
      title={now ? new Date(at).toLocaleString() : at}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {passed ? (waiting ? `waiting ${passed}` : `${passed} ago`) : "just now"}
    </time>
  );
}
