import type { ReactNode } from "react";
import { Input } from "@/app/_ui/field";
import type { Settings } from "@/lib/domain/settings";
import { AMOUNTS } from "./settings-fields";

const SCOPES = { task: "a task", day: "a day" } as const;

export function BudgetFields({ budget, supervision }: Pick<Settings, "budget" | "supervision">): ReactNode {
  const positive = { type: "number", min: 0.01, step: "any", required: true } as const;
  return (
    <fieldset className="grid grid-cols-2 gap-4 lg:grid-cols-4">
      <legend className="mb-3 text-muted">
        Budgets stop a task and ask a person. Minutes and turns count also where an agent reports no tokens or cost.
      </legend>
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
    </fieldset>
  );
}
