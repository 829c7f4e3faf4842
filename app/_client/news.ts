import type { News } from "@/lib/queries/live/news";
import { type ApiError, apiText } from "./api";
import { oneAtATime } from "./one-at-a-time";
import { streamInTurn } from "./stream";

/** Null means that news may have been missed, so the listener reads everything again. */
type Listener = (news: News | null) => void;

const POLL_MS = 2000;
/** The stream beats every 15 s. */
const SILENT_MS = 20_000;

const listeners = new Set<Listener>();
let following: AbortController | undefined;
let heardAt = 0;

/**
 * A browser allows one origin six connections over HTTP/1.1, so a seventh tab with a stream would not load. Hidden
 * tabs therefore follow nothing, and one visible tab has the stream. A visible tab that hears nothing polls: so do
 * the others, and so do all behind a proxy that holds the stream back.
 */
export function listen(listener: Listener): () => void {
  listeners.add(listener);
  if (following) listener(null);
  document.addEventListener("visibilitychange", startOrStop);
  startOrStop();
  return () => {
    listeners.delete(listener);
    startOrStop();
  };
}

function startOrStop(): void {
  if (listeners.size === 0 || document.hidden) {
    following?.abort();
    following = undefined;
  } else if (!following) {
    following = new AbortController();
    heardAt = 0;
    pollWhileSilent(following.signal);
    streamInTurn("news", following.signal, { onNews: tell, onBeat: () => hear(Date.now()), onError: () => hear(0) });
  }
}

function pollWhileSilent(signal: AbortSignal): void {
  let seen: string | undefined;
  const poll = oneAtATime(async () => {
    if (Date.now() - heardAt < SILENT_MS) return;
    // Having been signed out is news too; a server that cannot be reached is not.
    const mark = await apiText("/events/mark").catch(({ code }: ApiError) => (code === "auth.required" ? code : seen));
    if (mark !== seen && !signal.aborted) tell(null);
    seen = mark;
  });
  const timer = setInterval(poll, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function hear(at: number): void {
  heardAt = at;
}

function tell(news: News | null): void {
  for (const listener of listeners) listener(news);
}
