import { Mutex } from "async-mutex";
import { perProcess } from "@/lib/config/per-process";
import { onRing } from "@/lib/store/bell";
import { EVENT_BATCH, type Mark, markNow, type News, newsSince } from "./news";

type Listener = (news: News[]) => void;

interface Feed {
  listeners: Set<Listener>;
  turn: Mutex;
  /** Set while anyone listens. */
  open?: { mark: Mark; stop(): void };
  /** A look is waiting for its turn, and will see whatever a further ring is about. */
  due: boolean;
}

const feed = perProcess<Feed>("feed", () => ({ listeners: new Set(), turn: new Mutex(), due: false }));

/** The listener gets every event after `from`. However many listen, a ring costs one look at the database. */
export function subscribe(listener: Listener): Promise<{ from: number; unsubscribe(): void }> {
  return feed.turn.runExclusive(async () => {
    if (!feed.open) {
      feed.open = { mark: await markNow(), stop: onRing(look) };
      // For a ring that came while the mark was read.
      look();
    }
    feed.listeners.add(listener);
    return { from: feed.open.mark.event, unsubscribe: () => unsubscribe(listener) };
  });
}

function unsubscribe(listener: Listener): void {
  if (!feed.listeners.delete(listener) || feed.listeners.size > 0) return;
  feed.open?.stop();
  feed.open = undefined;
}

function look(): void {
  if (feed.due) return;
  feed.due = true;
  // After a failure the mark stands, so the bell's next tick finds the same news.
  feed.turn.runExclusive(publish).catch(console.error);
}

async function publish(): Promise<void> {
  feed.due = false;
  const { open } = feed;
  if (!open) return;
  const { news, mark } = await newsSince(open.mark);
  open.mark = mark;
  if (news.length > 0) for (const listener of feed.listeners) listener(news);
  if (news.length >= EVENT_BATCH) look();
}
