"use client";

import { type ReactNode, useState } from "react";
import { Select } from "@/app/_ui/field";
import { chosenAgent } from "@/lib/domain/agent-choice";
import type { RunnerInfo } from "@/lib/domain/runner";
import type { Cast } from "@/lib/domain/settings";
import { Group } from "./group";
import { ROLES } from "./read-form";

type Agents = RunnerInfo["agents"];

export function AgentFields({ cast, agents }: { cast: Cast; agents: Agents }): ReactNode {
  const hint = agents.some(({ scripted }) => !scripted)
    ? "Left to the runner, the reviewer is another agent than the coder when it has two."
    : "The runner has found no coding agent. Install OpenCode, Claude, Codex or Gemini there; countersign doctor says how.";
  return (
    <Group title="Agents" hint={hint}>
      <div className="grid items-start gap-4 sm:grid-cols-2 lg:grid-cols-4">
        {ROLES.map((role) => (
          <AgentField key={role} name={role} choice={cast[role] ?? ""} agents={agents} />
        ))}
      </div>
    </Group>
  );
}

function AgentField({ name, choice, agents }: { name: string; choice: string; agents: Agents }): ReactNode {
  const first = chosenAgent(agents, choice)?.name ?? choice;
  const [selected, select] = useState(first);
  const agent = agents.find((one) => one.name === selected);
  const label = name.charAt(0).toUpperCase() + name.slice(1);
  return (
    <div className="space-y-1.5">
      <Select label={label} name={name} value={selected} onChange={({ target }) => select(target.value)}>
        <option value="">{name === "supervisor" ? "None" : "The runner's choice"}</option>
        {selected && !agent && <option value={selected}>{selected} (not on the runner)</option>}
        {agents.map((one) => (
          <option key={one.name} value={one.name}>
            {one.name}
            {one.scripted ? " (scripted agent)" : one.model && ` (${one.model})`}
          </option>
        ))}
      </Select>
      {agent && (
        <input
          key={selected}
          aria-label={`${label}'s model`}
          name={`${name}.model`}
          defaultValue={selected === first ? choice.slice(first.length + 1) : ""}
          placeholder="Another model (optional)"
          className="control"
        />
      )}
    </div>
  );
}
