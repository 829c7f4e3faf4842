"use client";

import { useEffect } from "react";
import { api } from "@/app/_client/api";
import { oneAtATime } from "@/app/_client/one-at-a-time";
import { takeUnshown, useOptIn } from "@/app/(dashboard)/notifications/_parts/opt-in";
import type { BrowserNotification } from "@/lib/queries/notifications";

const RETRY_MS = 5000;

/** The tab that holds the lock listens for all of them, hidden or not; when it closes, the next takes over. */
export function BrowserNotifications(): null {
  const isOn = useOptIn() === "on";
  useEffect(() => {
    if (!isOn) return;
    const stop = new AbortController();
    const { signal } = stop;
    const listen = async (): Promise<void> => {
      while (!signal.aborted) await listenUntilClosed(signal);
    };
    // It rejects when the tab stops waiting for the lock.
    navigator.locks.request("notifications", { signal }, listen).catch(() => {});
    return () => stop.abort();
  }, [isOn]);
  return null;
}

function listenUntilClosed(signal: AbortSignal): Promise<void> {
  const look = oneAtATime(() => showUnshown(signal));
  const source = new EventSource("/api/v1/events");
  source.onopen = look;
  source.onmessage = ({ data }) => JSON.parse(data).kind === "task" && look();
  return new Promise((resolve) => {
    const close = (): void => {
      signal.removeEventListener("abort", close);
      source.close();
      resolve();
    };
    signal.addEventListener("abort", close);
    source.onerror = () => source.readyState === EventSource.CLOSED && setTimeout(close, RETRY_MS);
  });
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
