import { useEffect, useEffectEvent, useState } from "react";
import { api, messageOf } from "@/app/_client/api";
import { listen } from "@/app/_client/news";
import { oneAtATime } from "@/app/_client/one-at-a-time";
import type { ActivityPage } from "@/lib/queries/activity";
import { tailOf } from "./blocks";

interface Log {
  /** `more` means that there is earlier output. */
  log?: ActivityPage;
  error?: string;
  loadEarlier(): void;
}

/** Loads the tail, and then whatever the stream says is new. Nothing is added or dropped unless `following`. */
export function useLog(taskId: string, filter: string, following: boolean): Log {
  const [log, setLog] = useState<ActivityPage>();
  const [error, setError] = useState<string>();
  const [catchUp, setCatchUp] = useState<() => void>();
  const fail = (failure: unknown): void => setError(messageOf(failure));
  const path = `/tasks/${taskId}/activity?${filter}`;
  const isFollowing = useEffectEvent(() => following);

  useEffect(() => {
    let after: number | undefined;
    let wanted = true;
    const read = oneAtATime(async () => {
      if (after !== undefined && !isFollowing()) return;
      const next = after === undefined ? undefined : await api<ActivityPage>("GET", `${path}&after=${after}`);
      // A reader who is far behind skips to the tail.
      const page = next && !next.more ? next : await api<ActivityPage>("GET", path);
      if (!wanted) return;
      after = page.newest?.id ?? after;
      setLog((before) => (before && page === next ? extended(before, page) : page));
      setError(undefined);
    });
    const update = (): void => void read().catch((failure: unknown) => setError(messageOf(failure)));
    setCatchUp(() => update);
    const stop = listen((news) => (news === null || (news.kind === "activity" && news.taskId === taskId)) && update());
    return () => {
      wanted = false;
      stop();
    };
  }, [taskId, path]);
  useEffect(() => (following ? catchUp?.() : undefined), [following, catchUp]);

  const loadEarlier = (): void => {
    const first = log?.items[0];
    api<ActivityPage>("GET", `${path}&before=${first?.id}`).then(
      ({ items, more }) =>
        setLog((now) => (now && now.items[0] === first ? { ...now, items: [...items, ...now.items], more } : now)),
      fail,
    );
  };
  return { log, error, loadEarlier };
}

function extended(log: ActivityPage, page: ActivityPage): ActivityPage {
  const all = [...log.items, ...page.items];
  const items = tailOf(all);
  return { ...page, items, more: log.more || items.length < all.length, newest: page.newest ?? log.newest };
}
