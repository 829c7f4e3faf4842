import type { ReactNode } from "react";
import { Input } from "@/app/_ui/field";
import type { Settings } from "@/lib/domain/settings";
import { Group } from "./group";
import { AMOUNTS } from "./read-form";

const SCOPES = { task: "a task", day: "a day" } as const;

export function BudgetFields({ budget, supervision }: Pick<Settings, "budget" | "supervision">): ReactNode {
  const positive = { type: "number", min: 0.01, step: "any", required: true } as const;
  return (
    <Group
      title="Budgets"
      hint="They stop a task and ask a person. Minutes and turns count also where an agent reports no tokens or cost."
    >
      <div className="grid grid-cols-2 items-end gap-4 lg:grid-cols-4">
        {(["task", "day"] as const).flatMap((scope) =>
          AMOUNTS.map((name) => (
            <Input
              key={`${scope}.${name}`}
              label={`Most ${name} ${SCOPES[scope]}`}
              name={`${scope}.${name}`}
              defaultValue={budget[scope][name]}
              {...positive}
            />
          )),
        )}
        <Input
          label="Seconds between checks"
          name="intervalSeconds"
          defaultValue={supervision.intervalSeconds}
          {...positive}
        />
      </div>
    </Group>
  );
}
