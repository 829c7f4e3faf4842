"use client";

import type { ReactNode } from "react";
import { Input } from "@/app/_ui/field";
import type { Schedule } from "@/lib/domain/schedule/schedule";

export function ScheduleFields({ schedule }: { schedule?: Schedule }): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Input
        label="Priority"
        hint="A higher number starts first."
        name="priority"
        type="number"
        min={-1000}
        max={1000}
        defaultValue={schedule?.priority ?? 0}
      />
      <Input
        label="Start coding no sooner than"
        hint="In your own time zone."
        name="notBefore"
        type="datetime-local"
        defaultValue={schedule?.notBefore ? localTime(schedule.notBefore) : ""}
      />
      <div className="sm:col-span-2">
        <Input
          label="Depends on"
          hint="Task IDs, separated by commas. It is planned once they have all landed."
          name="dependsOn"
          className="font-mono"
          defaultValue={schedule?.dependsOn.join(", ")}
        />
      </div>
    </div>
  );
}

export function scheduleIn(form: FormData): Schedule {
  const time = String(form.get("notBefore"));
  return {
    priority: Number(form.get("priority")),
    notBefore: time ? new Date(time).toISOString() : null,
    dependsOn: String(form.get("dependsOn"))
      .toUpperCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  };
}

/** As a `datetime-local` input takes it. */
function localTime(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
