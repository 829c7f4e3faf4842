import { setTimeout as delay } from "node:timers/promises";
import { Fault } from "@/lib/domain/reasons";
import { count } from "@/lib/domain/text";
import type { Session, Turn } from "@/workers/agents/session";
import type { Project } from "@/workers/steps/project";
import type { Meter } from "./meter";
import type { Seat } from "./seat";

const TICK_MS = 1000;
const EMPTY_TURNS = 3;
/** With waits of an hour at most, about a day. */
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
    if (speaker.finished() || (turn.waitMs === undefined && !turn.empty)) return;
    if (turn.waitMs === undefined && ++empty >= EMPTY_TURNS) {
      const message = `The agent "${agent.name}" ended ${empty} turns with no word and no tool call; check its model and its login, then retry.`;
      throw new Fault("agent.empty_turns", message);
    }
    if (turn.waitMs !== undefined && ++limited > RATE_LIMITS) {
      throw new Fault(
        "agent.rate_limited",
        `The agent "${agent.name}" is still rate-limited after ${RATE_LIMITS} waits; retry when its quota is back.`,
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

async function watched({ session, meter, watch, finished }: Speaker, prompt: string): Promise<Turn> {
  const running = session.prompt(prompt);
  for (let interrupted = false; ; ) {
    const turn = await Promise.race([running, delay(TICK_MS, null, { ref: false })]);
    if (turn) return turn;
    if (finished()) continue;
    await meter.tick();
    if (interrupted || !(await watch?.())) continue;
    interrupted = true;
    session.interrupt();
  }
}
