import { type ReactNode, useEffect, useState } from "react";
import { Ago } from "@/app/_ui/ago";

/** The time since the last output, by the second for its first minute. */
export function Silence({ since }: { since: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(Math.floor((now - Date.parse(since)) / 1000), 0);
  return <span className="tabular-nums">Last output {seconds < 60 ? `${seconds} s ago` : <Ago at={since} />}</span>;
}
