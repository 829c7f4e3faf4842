"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { BarsProps } from "./bars";

const Bars = dynamic(async () => (await import("./bars")).Bars, { ssr: false });

const ROW_PX = 36;

/** Hidden from screen readers, which get the table beside it. Its room is kept while it loads. */
export function Chart(props: BarsProps): ReactNode {
  if (props.data.length === 0) return null;
  return (
    <div aria-hidden inert style={{ height: props.data.length * ROW_PX }}>
      <Bars {...props} />
    </div>
  );
}
