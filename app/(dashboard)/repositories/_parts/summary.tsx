import type { ReactNode } from "react";
import { chosenAgent } from "@/lib/domain/agent-choice";
import { gateRuns, toolchainName } from "@/lib/domain/proof/gate-words";
import type { RunnerInfo } from "@/lib/domain/runner";
import type { Settings } from "@/lib/domain/settings";
import { deviceTasks } from "@/lib/domain/toolchain";
import { ROLES } from "../_settings/read-form";

type Rows = Record<string, ReactNode>;

export function buildRows({ toolchain, testPaths, dependencyHosts, protectedPaths }: Settings): Rows {
  return {
    "Built with": toolchainName(toolchain),
    "Build folder": toolchain.kind === "gradle" && toolchain.folder && code([toolchain.folder]),
    "Must pass": code(gateRuns(toolchain)),
    "On a device": code(deviceTasks(toolchain)),
    "Tests are in": code(testPaths),
    "Builds reach": code(dependencyHosts) || "No host",
    "Also protected": code(protectedPaths),
  };
}

export function choiceRows(settings: Settings, agents: RunnerInfo["agents"]): Rows {
  const { targetBranch, landing, remote, copyFiles, homeInputs, knownFailures } = settings;
  const agentOf = (role: (typeof ROLES)[number]): string => {
    const choice = settings.agents[role];
    if (!choice) return "The runner's choice";
    return chosenAgent(agents, choice)?.scripted ? `${choice} (scripted agent)` : choice;
  };
  const roles = ROLES.filter((role) => role !== "supervisor" || settings.agents.supervisor);
  const oneForAll = new Set(roles.map(agentOf)).size === 1;
  return {
    "Lands on": landing === "local" ? code([targetBranch]) : <>A branch for {code([`${remote}/${targetBranch}`])}</>,
    Agents: oneForAll ? agentOf("coder") : roles.map((role) => `${role}: ${agentOf(role)}`).join(" · "),
    "Copied in": code([
      ...copyFiles,
      ...homeInputs.gradleProperties,
      ...(homeInputs.debugKeystore ? ["debug.keystore"] : []),
    ]),
    "Known failures": code(knownFailures),
  };
}

export function code(items: string[]): ReactNode {
  return items.length > 0 && <span className="font-mono text-xs wrap-anywhere">{items.join(", ")}</span>;
}
