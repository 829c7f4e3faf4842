import { useEffect, useState } from "react";

/** Text that outlives a reload, a closed dialog and a change of content, for as long as the tab is open. */
export function useDraft(key: string): [string | null, (text: string) => void] {
  const [draft, setDraft] = useState<string | null>(null);
  useEffect(() => setDraft(readDraft(key)), [key]);
  const write = (text: string): void => {
    setDraft(text);
    writeDraft(key, text);
  };
  return [draft, write];
}

export function readDraft(key: string): string | null {
  return sessionStorage.getItem(ownKey(key));
}

export function writeDraft(key: string, text: string): void {
  sessionStorage.setItem(ownKey(key), text);
}

/** Forgets every draft whose key starts with `scope`. */
export function forgetDrafts(scope: string): void {
  for (const key of Object.keys(sessionStorage)) {
    if (key.startsWith(ownKey(scope))) sessionStorage.removeItem(key);
  }
}

/** A tab outlives a sign-in, and the next person must not be handed the last one's words. */
function ownKey(key: string): string {
  return `draft:${document.querySelector("main")?.dataset.person}:${key}`;
}
