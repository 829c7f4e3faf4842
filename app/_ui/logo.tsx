import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2 font-semibold tracking-tight">
      <span className="size-5.5 bg-[url(/icon.svg)] bg-contain" />
      Countersign
    </span>
  );
}
