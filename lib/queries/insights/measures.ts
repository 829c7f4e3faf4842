import type { Recorded } from "@/lib/domain/task/events";
import { type State, turnOf } from "@/lib/domain/task/states";
import type { Session } from "@/lib/domain/task/task";
import type { Story } from "./stories";

const GATES: Record<string, State> = {
  Questions: "NEEDS_INPUT",
  Proposal: "PROPOSAL_REVIEW",
  Contract: "CONTRACT_REVIEW",
  Acceptance: "AWAITING_HUMAN",
};

export interface GateTime {
  name: string;
  waits: number;
  medianMs: number;
  longestMs: number;
}

export interface Rate {
  name: string;
  hits: number;
  total: number;
}

export interface Spend {
  name: string;
  sessions: number;
  tokens: number;
  /** Null where the agent reported none, which is not the same as free. */
  cost: { amount: number; currency: string } | null;
}

/** Waits that have ended. */
export function gateTimes(stories: Story[]): GateTime[] {
  const waits = stories.flatMap(({ events }) => {
    const moves = events.filter((event) => event.type === "moved" || event.type === "stopped");
    return moves.flatMap(({ to, at }, position) => {
      const next = moves[position + 1];
      return next ? [{ state: to, ms: Date.parse(next.at) - Date.parse(at) }] : [];
    });
  });
  return Object.entries(GATES).flatMap(([name, gate]) => {
    const sorted = waits.flatMap(({ state, ms }) => (state === gate ? [ms] : [])).sort((one, other) => one - other);
    const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
    const medianMs = sum(middle) / middle.length;
    return sorted.length > 0 ? [{ name, waits: sorted.length, medianMs, longestMs: sorted.at(-1) ?? 0 }] : [];
  });
}

/** Of the ended tasks that a coder worked on, those completed with no rework and no request for changes. */
export function firstPassRates(stories: Story[]): Rate[] {
  return rates(
    stories.flatMap(({ task: { state, sessions, reworks, decisions } }) => {
      if (turnOf(state) !== "final" || !sessions.coder) return [];
      const sentBack =
        reworks > 0 || decisions.some(({ gate, decision }) => gate === "acceptance" && decision === "request_changes");
      return [{ name: modelOf(sessions.coder), hit: state === "COMPLETED" && !sentBack }];
    }),
  );
}

/** Of the verdicts that a person responded to before the next one, those that any of them went against. */
export function overturnRates(stories: Story[]): Rate[] {
  const verdicts: { name: string; responses: boolean[] }[] = [];
  for (const { events } of stories) {
    let name = "";
    let responses: boolean[] = [];
    for (const event of events) {
      if (event.type === "session-opened" && event.role === "reviewer") name = modelOf(event.session);
      if (event.type === "judged") {
        responses = [];
        verdicts.push({ name, responses });
      }
      responses.push(...objectionsIn(event));
    }
  }
  const answered = verdicts.filter(({ responses }) => responses.length > 0);
  return rates(answered.map(({ name, responses }) => ({ name, hit: responses.includes(true) })));
}

/** By role and model. Currencies are never added together. */
export function spending(stories: Story[]): Spend[] {
  const totals = new Map<string, Spend>();
  for (const { task, events } of stories) {
    const sessions = events.flatMap((event) => (event.type === "session-opened" ? [event.session] : []));
    for (const [id, { role, model, tokens, cost }] of Object.entries(task.usage)) {
      const session = sessions.find((opened) => opened.id === id);
      const name = `${session ? modelOf(session) : (model ?? "Unknown")}, ${role}`;
      const key = `${name} ${cost?.currency}`;
      const before = totals.get(key);
      totals.set(key, {
        name,
        sessions: (before?.sessions ?? 0) + 1,
        tokens: (before?.tokens ?? 0) + tokens,
        cost: cost && { ...cost, amount: (before?.cost?.amount ?? 0) + cost.amount },
      });
    }
  }
  return [...totals.values()].sort(byName);
}

/** True for a person going against the verdict, false for one going along with it, and nothing for other events. */
function objectionsIn(event: Recorded): boolean[] {
  if (event.type === "decided" && event.decision.gate === "acceptance") return [event.decision.decision !== "approve"];
  const stance = event.type === "noted" && event.note.finding?.stance;
  return stance ? [stance === "dispute"] : [];
}

function modelOf({ agent, model, scripted }: Session): string {
  return scripted ? "Scripted agent (no model)" : (model ?? agent);
}

function rates(trials: { name: string; hit: boolean }[]): Rate[] {
  return [...new Set(trials.map(({ name }) => name))]
    .map((name) => {
      const own = trials.filter((trial) => trial.name === name);
      return { name, hits: own.filter(({ hit }) => hit).length, total: own.length };
    })
    .sort(byName);
}

function byName(one: { name: string }, other: { name: string }): number {
  return one.name.localeCompare(other.name);
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
