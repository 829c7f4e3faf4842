"use client";

import { usePathname, useRouter } from "next/navigation";
import { useEffect, useState, useTransition } from "react";
import { listen } from "@/app/_client/news";
import type { News } from "@/lib/queries/live/news";

const HIDDEN_QUEUE_MS = 60_000;

/** Renders the page again on the server whenever news concerns it, one render at a time. */
export function Live(): null {
  const router = useRouter();
  const path = usePathname();
  const [due, setDue] = useState(false);
  const [refreshing, startRefresh] = useTransition();

  useEffect(() => listen((news) => concerns(news, path) && setDue(true)), [path]);

  useEffect(() => {
    if (!due || refreshing) return;
    setDue(false);
    startRefresh(() => router.refresh());
  }, [due, refreshing, router]);

  // A hidden tab has no stream, but the count in the queue's title is for just that case.
  useEffect(() => {
    if (path !== "/") return;
    const refreshIfUp = async (): Promise<void> => {
      // A refresh that cannot reach the server would leave the browser's error page in the tab.
      if (document.hidden && (await fetch("/api/health").catch(() => null))?.ok) setDue(true);
    };
    const timer = setInterval(refreshIfUp, HIDDEN_QUEUE_MS);
    return () => clearInterval(timer);
  }, [path]);

  return null;
}

function concerns(news: News | null, path: string): boolean {
  if (news === null || news.kind === "setup") return true;
  if (news.kind === "activity") return false;
  return (
    ["/", "/tasks", "/runners", `/tasks/${news.taskId}`].includes(path) ||
    (path === "/reviews" && ["judged", "noted"].includes(news.type))
  );
}
