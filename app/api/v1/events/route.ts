import { handler } from "@/app/api/_http/handler";
import { callerOf } from "@/lib/auth/caller";
import { watchCaller } from "@/lib/auth/watch-caller";
import { parseInput } from "@/lib/domain/reasons";
import { follow } from "@/lib/queries/live/follow";
import type { News } from "@/lib/queries/live/news";
import { wholeNumber } from "@/lib/queries/parameters";

const RECHECK_MS = 30_000;

/** A named event, so that a page can tell a quiet stream from one that a proxy holds back. */
const BEAT = "retry: 1000\nevent: beat\ndata: {}\n\n";

export const GET = handler(async ({ request, caller }) => {
  const lastEventId = parseInput(
    wholeNumber.optional(),
    request.headers.get("Last-Event-ID") || undefined,
    "Last-Event-ID",
  );
  const cancelled = new AbortController();
  const ended = AbortSignal.any([request.signal, cancelled.signal]);
  const batches = follow(lastEventId, ended);
  let checkedAt = Date.now();
  const stream = new ReadableStream<string>({
    start(controller): void {
      if (ended.aborted) return;
      const stopWatching = watchCaller(request, caller, (now) => {
        // An open page then loads again, as what its reader may now see.
        if (!ended.aborted) controller.enqueue(frame({ kind: "setup" }));
        if (!now) cancelled.abort();
      });
      ended.addEventListener("abort", stopWatching);
    },
    async pull(controller): Promise<void> {
      const { done, value } = await batches.next();
      // A stream must not outlast the sign-in that opened it.
      if (Date.now() - checkedAt > RECHECK_MS) {
        checkedAt = Date.now();
        await callerOf(request).catch(() => cancelled.abort());
      }
      if (done) cancelled.abort();
      if (done || ended.aborted) controller.close();
      else controller.enqueue(value.map(frame).join("") || BEAT);
    },
    cancel: () => cancelled.abort(),
  });
  return new Response(stream.pipeThrough(new TextEncoderStream()), {
    headers: {
      "Content-Type": "text/event-stream; charset=utf-8",
      // These keep Next's compression and a proxy's buffer from holding events back.
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no",
    },
  });
});

/** Next would otherwise answer HEAD by opening a stream that nobody reads or closes. */
export const HEAD = handler(async () => new Response(null));

/** Only a task's events can be replayed, so only they have an ID. */
function frame(news: News): string {
  return `${news.kind === "task" ? `id: ${news.id}\n` : ""}data: ${JSON.stringify(news)}\n\n`;
}
