"use client";

import { useEffect } from "react";
import { api } from "@/app/_client/api";
import { oneAtATime } from "@/app/_client/one-at-a-time";
import { streamInTurn } from "@/app/_client/stream";
import { takeUnshown, useOptIn } from "@/app/(dashboard)/notifications/_parts/opt-in";
import type { BrowserNotification } from "@/lib/queries/notifications";

/** The tab that holds the lock listens for all of them, hidden or not; when it closes, the next takes over. */
export function BrowserNotifications(): null {
  const isOn = useOptIn() === "on";
  useEffect(() => {
    if (!isOn) return;
    const stop = new AbortController();
    const look = oneAtATime(() => showUnshown(stop.signal));
    streamInTurn("notifications", stop.signal, { onNews: (news) => (news === null || news.kind === "task") && look() });
    return () => stop.abort();
  }, [isOn]);
  return null;
}

async function showUnshown(signal: AbortSignal): Promise<void> {
  // If the server has gone, the stream has too, and looks again when it is back.
  const answer = await api<{ items: BrowserNotification[] }>("GET", "/notifications").catch(() => null);
  if (!answer || signal.aborted) return;
  for (const { id, subject, lines, path } of takeUnshown(answer.items)) {
    const notification = new Notification(subject, { body: lines.join("\n"), tag: id, icon: "/icon.svg" });
    notification.onclick = () => {
      notification.close();
      // Another tab, since this one may hold a half-read diff.
      if (location.pathname === path) window.focus();
      else window.open(path);
    };
  }
}
