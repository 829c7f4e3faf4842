import type { Activity } from "@/lib/domain/activity";
import { handshake, type Opened } from "./acp/handshake";
import { Link, type Turn } from "./acp/link";
import { Narrator } from "./acp/narrator";
import { Silence } from "./acp/silence";
import type { Used } from "./acp/tally";
import { launch, type Placement } from "./launch";
import { serveTools } from "./mcp/server";
import type { Tool } from "./tools";

export type { Turn };

export interface SessionOptions extends Placement {
  tools: Tool[];
  /** The ID of an earlier session that had the same home. */
  resume?: string;
  onActivity(activity: Activity): void;
  /** Aborting it closes the session. */
  signal: AbortSignal;
}

export interface Session extends Opened {
  /** So far, by this process. */
  used: Used;
  /** Runs one turn. If it throws, the session has been closed. */
  prompt(text: string): Promise<Turn>;
  /** Asks the running turn to end. If it does not, `prompt` throws. */
  interrupt(): void;
  /** Cancels a running turn and lets the agent save its session. Afterwards none of its processes is left. */
  close(): Promise<void>;
}

/** How long an agent may say nothing, while it starts and during a turn. */
export const silentMinutes = { start: 2, turn: 10 };

export async function openSession(options: SessionOptions): Promise<Session> {
  const { agent, signal } = options;
  signal.throwIfAborted();
  const silence = new Silence();
  const server = await serveTools(
    options.tools.map((tool) => ({
      ...tool,
      run: (input: unknown) => {
        link.heardOtherwise();
        return silence.excuse(() => tool.run(input));
      },
    })),
  );
  const { program, dialect } = await launch(options, server.port).catch(rethrowAfter(server.close));
  const link: Link = new Link(agent.name, program, silence, dialect, new Narrator(options.onActivity));

  let closing: Promise<void> | undefined;
  function close(): Promise<void> {
    signal.removeEventListener("abort", close);
    // The tools go first, so that nothing acts on the task once its step has ended.
    closing ??= Promise.all([server.close(), link.close()]).then(() => {});
    return closing;
  }
  signal.addEventListener("abort", close);

  const opened = await link
    .ask(silentMinutes.start, signal, (peer) => handshake(peer, { ...options, dialect }, server))
    .catch(rethrowAfter(close));
  return {
    ...opened,
    used: link.tally.used,
    interrupt: () => link.interrupt(),
    prompt: (text) =>
      link.ask(silentMinutes.turn, signal, () => link.prompt(opened.id, text)).catch(rethrowAfter(close)),
    close,
  };
}

function rethrowAfter(cleanUp: () => Promise<void>): (error: unknown) => Promise<never> {
  return async (error) => {
    await cleanUp();
    throw error;
  };
}
