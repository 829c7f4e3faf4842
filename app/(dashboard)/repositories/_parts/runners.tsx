import type { ReactNode } from "react";
import { Select } from "@/app/_ui/field";
import type { RunnerInfo } from "@/lib/domain/runner";
import type { RunnerStatus } from "@/lib/queries/runner";

/** Nothing while there is one runner. `chosen` is null until a runner has the repository. */
export function RunnerSelect({ runners, chosen }: { runners: RunnerStatus[]; chosen: string | null }): ReactNode {
  const isGone = chosen !== null && !runners.some(({ name }) => name === chosen);
  if (runners.length < (isGone ? 1 : 2)) return null;
  return (
    <Select label="Runner" name="runner" defaultValue={chosen ?? ""}>
      {chosen === null && <option value="">The first that finds the path</option>}
      {isGone && <option value={chosen}>{chosen} (unknown)</option>}
      {runners.map(({ name, online }) => (
        <option key={name} value={name}>
          {online ? name : `${name} (offline)`}
        </option>
      ))}
    </Select>
  );
}

/** Those of the repository's runner or, while it has none, of any. */
export function agentsOn(runners: RunnerStatus[], runner: string | null): RunnerInfo["agents"] {
  const own = runners.filter(({ name }) => name === runner);
  const agents = (own.length > 0 ? own : runners).flatMap((one) => one.agents);
  return [...new Map(agents.map((agent) => [agent.name, agent])).values()];
}
