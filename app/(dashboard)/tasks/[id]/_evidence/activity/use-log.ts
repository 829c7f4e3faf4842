import { useEffect, useState } from "react";
import { api, messageOf } from "@/app/_client/api";
import { listen } from "@/app/_client/news";
import { oneAtATime } from "@/app/_client/one-at-a-time";
import type { ActivityPage } from "@/lib/queries/activity";
import { appendChunks, type Log } from "./blocks";

/** Loads the tail, and then whatever the stream says is new. */
export function useLog(taskId: string): { log?: Log; error?: string } {
  const [log, setLog] = useState<Log>();
  const [error, setError] = useState<string>();
  useEffect(() => {
    let after: number | undefined;
    const read = (from?: number): Promise<ActivityPage> => api("GET", `/tasks/${taskId}/activity?after=${from ?? ""}`);
    const catchUp = oneAtATime(async () => {
      const next = after === undefined ? undefined : await read(after);
      // A reader who is far behind skips to the tail.
      const follows = next && !next.more;
      const { items, more } = follows ? next : await read();
      after = items.at(-1)?.id ?? after;
      setLog((before) => appendChunks(follows && before ? before : { blocks: [], cut: more }, items));
      setError(undefined);
    });
    const update = (): void => void catchUp().catch((failure: unknown) => setError(messageOf(failure)));
    update();
    return listen((news) => (news === null || (news.kind === "activity" && news.taskId === taskId)) && update());
  }, [taskId]);
  return { log, error };
}
