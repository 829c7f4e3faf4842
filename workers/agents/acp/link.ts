import { finished } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import {
  type ClientConnection,
  type ClientContext,
  client,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
} from "@agentclientprotocol/sdk";
import { isFault } from "@/lib/domain/reasons";
import { rateLimitWait } from "@/lib/domain/supervision/agent-errors";
import type { Confined } from "@/workers/sandbox/confine";
import type { Dialect } from "../presets";
import { agentFault, type Failure, wordsOf } from "./faults";
import { type Narrator, textOf } from "./narrator";
import type { Silence } from "./silence";
import { Tally } from "./tally";
import { wire } from "./wire";

export interface Turn {
  stopReason: string;
  /** It ended with no word and no tool call, as turns do when a provider fails quietly. */
  empty: boolean;
  /** It was rate-limited, and can be tried again after this long. */
  waitMs?: number;
}

interface RunningTurn {
  sessionId: string;
  ended: Promise<unknown>;
  heard: boolean;
  failed?: boolean;
  lastWords?: string;
}

const graceMs = 1000;
const cancelMs = 10_000;
const stderrTailLength = 8000;

/** The conversation with one running agent program. Whatever goes wrong in it comes out as a Fault. */
export class Link {
  private readonly connection: ClientConnection;
  readonly tally: Tally;
  /** Ends whatever `ask` is waiting for. */
  private abandon: (reason: unknown) => void = () => {};
  private stderrTail = "";
  /** Updates outside a turn, such as the history that `session/load` replays, are not news. */
  private turn: RunningTurn | undefined;

  constructor(
    private readonly name: string,
    private readonly program: Confined,
    private readonly silence: Silence,
    private readonly dialect: Dialect,
    narrator: Narrator,
  ) {
    this.tally = new Tally(dialect.revisesUsage ?? false);
    program.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderrTail = tail(this.stderrTail + text);
    });
    this.connection = client({ name: "countersign" })
      .onRequest("session/request_permission", ({ params }) => allowOnce(params))
      .onNotification("session/update", ({ params }) => this.hear(params.update, narrator))
      .connect(wire(program, { onMessage: () => silence.restart(), onStrayLine: (line) => narrator.strayLine(line) }));
    // A child of the agent may hold its stdout open after it has gone.
    void program.exited.then(() => delay(graceMs, null, { ref: false })).then(() => this.connection.close());
  }

  /** Waits for `talk`, for as long as the agent is never silent for `minutes` and `signal` is not aborted. */
  async ask<T>(minutes: number, signal: AbortSignal, talk: (agent: ClientContext) => Promise<T>): Promise<T> {
    signal.throwIfAborted();

    const interrupted = new Promise<never>((_, reject) => {
      this.abandon = reject;
    });
    const onAbort = (): void => this.abandon(signal.reason);
    const endWatch = this.silence.watch(minutes * 60_000, () => this.abandon(this.fault({ kind: "silent", minutes })));
    signal.addEventListener("abort", onAbort);
    try {
      return await Promise.race([interrupted, talk(this.connection.agent).catch((error) => this.explain(error))]);
    } finally {
      endWatch();
      signal.removeEventListener("abort", onAbort);
    }
  }

  async prompt(sessionId: string, text: string): Promise<Turn> {
    const ended = this.connection.agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
    const turn: RunningTurn = { sessionId, ended, heard: false };
    this.tally.beginTurn();
    this.turn = turn;
    try {
      const response = await ended;
      this.tally.endTurn(response);
      if (turn.failed) throw RequestError.internalError(undefined, turn.lastWords);
      return { stopReason: response.stopReason, empty: !turn.heard && response.stopReason === "end_turn" };
    } catch (error) {
      const waitMs = error instanceof RequestError ? rateLimitWait(wordsOf(error), Date.now()) : null;
      if (waitMs === null) throw error;
      return { stopReason: "rate_limited", empty: false, waitMs };
    } finally {
      this.turn = undefined;
    }
  }

  interrupt(): void {
    const { turn } = this;
    if (!turn) return;
    this.connection.agent.notify("session/cancel", { sessionId: turn.sessionId }).catch(() => {});
    setTimeout(() => this.turn === turn && this.abandon(this.fault({ kind: "unresponsive" })), cancelMs).unref();
  }

  private hear(update: SessionUpdate, narrator: Narrator): void {
    if (!this.turn) return;
    if (/^(agent_|tool_call)/.test(update.sessionUpdate)) this.turn.heard = true;
    if (this.dialect.meansFailure?.(update)) this.turn.failed = true;
    if (update.sessionUpdate === "agent_message_chunk") this.turn.lastWords = textOf(update.content);
    this.tally.hear(update);
    narrator.update(update);
  }

  async close(): Promise<void> {
    if (this.turn) {
      const { sessionId, ended } = this.turn;
      await briefly(this.connection.agent.notify("session/cancel", { sessionId }).then(() => ended));
    }
    this.program.stdin.end();
    await briefly(this.program.exited);
    this.connection.close();
    await this.program.stop();
  }

  /** An agent may call one of our tools and not say so. */
  heardOtherwise(): void {
    if (this.turn) this.turn.heard = true;
  }

  private async explain(error: unknown): Promise<never> {
    if (isFault(error)) throw error;
    if (error instanceof RequestError) throw this.fault({ kind: "error", error });
    const [code] = await Promise.all([briefly(this.program.exited), briefly(finished(this.program.stderr))]);
    throw this.fault({ kind: "exited", code });
  }

  private fault(failure: Failure): Error {
    return agentFault(this.name, failure, this.program.deniedHosts(), this.stderrTail);
  }
}

/** The sandbox is the boundary, so whatever the agent asks to do inside it is allowed. */
function allowOnce({ options }: RequestPermissionRequest): RequestPermissionResponse {
  const option =
    options.find(({ kind }) => kind === "allow_once") ?? options.find(({ kind }) => kind === "allow_always");
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}

/** Starts at a whole word, since redaction would not know half of a secret. */
function tail(text: string): string {
  return text.length > stderrTailLength ? text.slice(-stderrTailLength).replace(/^\S*/, "") : text;
}

function briefly<T>(work: Promise<T>): Promise<T | null> {
  return Promise.race([work.catch(() => null), delay(graceMs, null, { ref: false })]);
}
