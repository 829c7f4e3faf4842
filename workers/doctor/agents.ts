import type { RunnerConfig } from "@/lib/config/runner";
import { chosenAgent } from "@/lib/domain/agent-choice";
import type { Repository } from "@/lib/store/repositories";
import { type Agent, availableAgents } from "@/workers/agents/catalog";
import { checkAgent, requireLogin } from "@/workers/agents/check";
import type { Sandbox } from "@/workers/sandbox/policy";
import type { Examination } from "./examination";

/** With no `sandbox`, no agent is started. One that was only found on PATH, and that nobody chose, may be unusable. */
export async function examineAgents(
  exam: Examination,
  config: RunnerConfig,
  repositories: Repository[],
  sandbox: Sandbox | null,
): Promise<void> {
  const all = availableAgents(config);
  const choices = [...new Set(repositories.flatMap(({ overrides }) => Object.values(overrides.agents ?? {})))];
  const isConfigured = ({ name }: Agent): boolean => Object.hasOwn(config.agents, name);
  const isChosen = (agent: Agent): boolean => choices.some((choice) => chosenAgent(all, choice) === agent);
  const examine = async (agent: Agent): Promise<string> => {
    await (sandbox ? checkAgent(agent, sandbox, exam.signal) : requireLogin(agent));
    const login = "preset" in agent.config ? "has a login or a key" : "is installed";
    return `${login}${sandbox ? ", and opens a session" : ""}${agent.scripted ? " (scripted agent)" : ""}`;
  };
  const works = await Promise.all(
    all
      .filter((agent) => isConfigured(agent) || !agent.scripted)
      .map((agent) =>
        exam.check(
          `Agent ${agent.name}`,
          () => examine(agent),
          isConfigured(agent) || isChosen(agent) ? "fail" : "warn",
        ),
      ),
  );
  const fail = (text: string): void => exam.report({ result: "fail", name: "Agents", text });
  for (const choice of choices.filter((choice) => !chosenAgent(all, choice))) {
    fail(`A repository's settings name "${choice}", which is not here; add it to runner.json or choose another.`);
  }
  if (works.length === 0) {
    fail("No coding agent was found; install one (npm install -g opencode-ai), or name one in runner.json.");
  } else if (!works.includes(true)) fail("No coding agent is ready; apply one of the fixes above.");
}
