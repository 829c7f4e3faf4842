import { useMemo, useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

/** A list that is kept in this browser, and is the same in all of its tabs. */
export function useStored<Item>(key: string): [Item[], (change: (items: Item[]) => Item[]) => void] {
  const read = (): string => localStorage.getItem(key) ?? "[]";
  const text = useSyncExternalStore(subscribe, read, () => "[]");
  const update = (change: (items: Item[]) => Item[]): void => {
    const items = change(JSON.parse(read()));
    if (items.length > 0) localStorage.setItem(key, JSON.stringify(items));
    else localStorage.removeItem(key);
    for (const listener of listeners) listener();
  };
  return [useMemo(() => JSON.parse(text), [text]), update];
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}
