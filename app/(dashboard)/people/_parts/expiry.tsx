import type { ReactNode } from "react";
import { count } from "@/lib/domain/text";

export function Expiry({ at }: { at: string }): ReactNode {
  const hours = Math.max(1, Math.round((Date.parse(at) - Date.now()) / 3_600_000));
  return (
    <time dateTime={at} suppressHydrationWarning>
      {`expires in ${hours > 36 ? count(Math.round(hours / 24), "day") : count(hours, "hour")}`}
    </time>
  );
}
