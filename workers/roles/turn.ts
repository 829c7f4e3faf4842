import { setTimeout as delay } from "node:timers/promises";
import { Fault } from "@/lib/domain/reasons";
import { count } from "@/lib/domain/text";
import type { Session, Turn } from "@/workers/agents/session";
import type { Project } from "@/workers/steps/project";
import type { Meter } from "./meter";
import type { Seat } from "./seat";

const TICK_MS = 1000;
/** How long an agent whose work is in may go on talking, so that its session is saved whole. */
const GOODBYE_TICKS = 5;
const EMPTY_TURNS = 3;
/** With waits of an hour at most, about a day. A supervisor is not waited for: its coder is at work. */
const RATE_LIMITS = 24;

interface Speaker {
  seat: Seat;
  session: Session;
  meter: Meter;
  finished(): boolean;
  watch?(): Promise<boolean>;
}

/** One prompt, sent again after a rate limit or an empty answer. Those are waited out, and spend nothing. */
export async function takeTurn({ step }: Project, speaker: Speaker, prompt: string): Promise<void> {
  const { agent, role } = speaker.seat;
  for (let [empty, limited] = [0, 0]; ; ) {
    const turn = await watched(speaker, prompt);
    if (!turn || speaker.finished() || (turn.waitMs === undefined && !turn.empty)) return;
    if (turn.waitMs === undefined && ++empty >= EMPTY_TURNS) {
      const message = `The agent "${agent.name}" ended ${empty} turns with no word and no tool call; check its model and its login, then retry.`;
      throw new Fault("agent.empty_turns", message);
    }
    if (turn.waitMs !== undefined && (++limited > RATE_LIMITS || role === "supervisor")) {
      throw new Fault(
        "agent.rate_limited",
        `The agent "${agent.name}" is still rate-limited; retry when its quota is back.`,
      );
    }
    const waitMs = turn.waitMs ?? 1000 * 2 ** (empty - 1);
    const cause = turn.waitMs === undefined ? "The answer was empty" : "The model is rate-limited";
    step.log.add(role, {
      kind: "tool",
      text: `${cause}; asking again in ${count(Math.ceil(waitMs / 1000), "second")}.`,
    });
    await step.clock.pauseFor(() => delay(waitMs, null, { signal: step.signal }));
  }
}

/** Null when the agent's work is in and it has not stopped talking. */
async function watched({ session, meter, watch, finished }: Speaker, prompt: string): Promise<Turn | null> {
  const running = session.prompt(prompt);
  // Not awaited between ticks: a supervisor agent may take long, and the budget must bite meanwhile.
  let watching: Promise<void> | null = null;
  async function look(): Promise<void> {
    if (await watch?.()) return session.interrupt();
    watching = null;
  }
  for (let goodbye = 0; goodbye < GOODBYE_TICKS; ) {
    const tick = delay(TICK_MS, null, { ref: false });
    const turn: Turn | null = await Promise.race([running, watching ? watching.then(() => tick) : tick, tick]);
    if (turn) return Promise.resolve(watching).then(() => turn);
    if (finished()) goodbye++;
    else {
      await meter.tick();
      watching ??= look();
    }
  }
  return null;
}
