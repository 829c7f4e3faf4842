import { EventEmitter, on } from "node:events";
import { subscribe } from "./feed";
import { eventsAfter, type News } from "./news";

const HEARTBEAT_MS = 15_000;

/** A reader that is this many batches behind is dropped; it resumes from the last event that it got. */
const MOST_WAITING = 1000;

/**
 * Yields the events after `lastEventId`, then the news as it comes, until `signal` aborts. An empty batch is a
 * heartbeat; the first batch is one, and says that nothing from then on will be missed.
 */
export async function* follow(lastEventId: number | undefined, signal: AbortSignal): AsyncGenerator<News[]> {
  const mailbox = new EventEmitter();
  const batches = on(mailbox, "news", { close: ["close"] });
  let waiting = 0;
  const post = (news: News[]): void => void (++waiting > MOST_WAITING ? close() : mailbox.emit("news", news));
  const { from, unsubscribe } = await subscribe(post);
  const heartbeat = setInterval(post, HEARTBEAT_MS, []);
  function close(): void {
    unsubscribe();
    clearInterval(heartbeat);
    mailbox.emit("close");
  }
  signal.addEventListener("abort", close);
  try {
    if (signal.aborted) return;
    yield [];
    for (let sent = lastEventId ?? from; sent < from; ) {
      const missed = await eventsAfter(sent, from);
      yield missed;
      sent = missed.at(-1)?.id ?? from;
    }
    for await (const [news] of batches) {
      waiting--;
      yield news;
    }
  } finally {
    close();
  }
}
