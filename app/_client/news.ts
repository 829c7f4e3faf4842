import type { News } from "@/lib/queries/live/news";

/** Null means that news may have been missed, so the listener reads everything again. */
type Listener = (news: News | null) => void;

const RETRY_MS = 5000;

const listeners = new Set<Listener>();
let source: EventSource | undefined;

/**
 * All of a tab's listeners share one stream. A hidden tab closes it, because a browser allows one origin six
 * connections over HTTP/1.1 and a seventh tab would not load.
 */
export function listen(listener: Listener): () => void {
  listeners.add(listener);
  if (source?.readyState === EventSource.OPEN) listener(null);
  document.addEventListener("visibilitychange", openOrClose);
  openOrClose();
  return () => {
    listeners.delete(listener);
    openOrClose();
  };
}

function openOrClose(): void {
  if (listeners.size > 0 && !document.hidden) {
    source ??= open();
  } else {
    source?.close();
    source = undefined;
  }
}

function open(): EventSource {
  const opened = new EventSource("/api/v1/events");
  opened.onopen = () => tell(null);
  opened.onmessage = ({ data }) => tell(JSON.parse(data));
  opened.onerror = () => {
    // The browser reconnects by itself, except after an error page, such as a proxy's while the server restarts.
    if (opened.readyState !== EventSource.CLOSED) return;
    source = undefined;
    setTimeout(openOrClose, RETRY_MS);
  };
  return opened;
}

function tell(news: News | null): void {
  for (const listener of listeners) listener(news);
}
