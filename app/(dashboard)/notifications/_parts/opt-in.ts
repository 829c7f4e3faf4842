import { useSyncExternalStore } from "react";

const WANTED = "notifications:wanted";
const SHOWN = "notifications:shown";

export type OptIn = "on" | "off" | "blocked" | "unavailable";

/** This browser's choice, the same in all of its tabs. Undefined on the server. */
export function useOptIn(): OptIn | undefined {
  return useSyncExternalStore(subscribe, current, () => undefined);
}

export async function setOptIn(wanted: boolean): Promise<void> {
  localStorage.removeItem(SHOWN);
  if (wanted && (await Notification.requestPermission()) === "granted") localStorage.setItem(WANTED, "yes");
  else localStorage.removeItem(WANTED);
  // The browser tells only the other tabs.
  dispatchEvent(new Event("storage"));
}

/** Those that no tab has shown yet. What came before the person opted in counts as shown. */
export function takeUnshown<Item extends { id: string }>(items: Item[]): Item[] {
  const shown: string[] | null = JSON.parse(localStorage.getItem(SHOWN) ?? "null");
  localStorage.setItem(SHOWN, JSON.stringify(items.map(({ id }) => id)));
  return shown ? items.filter(({ id }) => !shown.includes(id)) : [];
}

function current(): OptIn {
  // Android's browsers have the class, but throw unless a service worker shows the notification.
  if (!("Notification" in window && "locks" in navigator) || /Android/.test(navigator.userAgent)) return "unavailable";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && localStorage.getItem(WANTED) ? "on" : "off";
}

function subscribe(changed: () => void): () => void {
  const stop = new AbortController();
  // The permission is changed outside the page, which then gets the focus back.
  for (const event of ["storage", "focus"]) addEventListener(event, changed, { signal: stop.signal });
  return () => stop.abort();
}
