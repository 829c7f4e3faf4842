import type { News } from "@/lib/queries/live/news";

const RETRY_MS = 5000;

interface Listeners {
  /** Null when the stream opens, since news may have been missed. */
  onNews(news: News | null): void;
  onBeat?(): void;
  onError?(): void;
}

/** Keeps the event stream open until `signal` aborts. Of the tabs that ask under one name, one at a time has it. */
export function streamInTurn(name: string, signal: AbortSignal, listeners: Listeners): void {
  const stream = async (): Promise<void> => {
    while (!signal.aborted) await streamUntilClosed(signal, listeners);
  };
  // Plain http on another host has no locks. The request rejects when the tab stops waiting.
  (navigator.locks?.request(name, { signal }, stream) ?? stream()).catch(() => {});
}

function streamUntilClosed(signal: AbortSignal, { onNews, onBeat, onError }: Listeners): Promise<void> {
  const source = new EventSource("/api/v1/events");
  source.addEventListener("beat", () => onBeat?.());
  source.onopen = () => onNews(null);
  source.onmessage = ({ data }) => onNews(JSON.parse(data));
  return new Promise((resolve) => {
    const close = (): void => {
      signal.removeEventListener("abort", close);
      source.close();
      resolve();
    };
    signal.addEventListener("abort", close);
    source.onerror = () => {
      onError?.();
      // The browser reconnects by itself, except after an error page, such as a proxy's while the server restarts.
      if (source.readyState === EventSource.CLOSED) setTimeout(close, RETRY_MS);
    };
  });
}
