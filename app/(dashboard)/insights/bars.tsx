"use client";

import type { ReactNode } from "react";
import { Bar, BarChart, LabelList, XAxis, YAxis } from "recharts";

export interface Datum {
  name: string;
  value: number;
  label: string;
}

export interface BarsProps {
  data: Datum[];
  /** The end of the scale; the largest value by default. */
  most?: number;
}

export function Bars({ data, most }: BarsProps): ReactNode {
  return (
    <BarChart
      responsive
      accessibilityLayer={false}
      layout="vertical"
      data={data}
      margin={{ right: 76 }}
      className="size-full text-xs"
    >
      <XAxis type="number" hide domain={[0, most ?? "dataMax"]} />
      <YAxis
        type="category"
        dataKey="name"
        width={128}
        interval={0}
        tickLine={false}
        stroke="var(--color-edge)"
        tick={{ fill: "var(--color-muted)" }}
      />
      <Bar
        dataKey="value"
        fill="var(--color-accent)"
        barSize={14}
        minPointSize={2}
        radius={[0, 3, 3, 0]}
        isAnimationActive={false}
      >
        <LabelList dataKey="label" position="right" width={200} fill="var(--color-ink)" />
      </Bar>
    </BarChart>
  );
}
