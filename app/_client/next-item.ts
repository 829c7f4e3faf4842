import type { NextItem } from "@/lib/queries/next-item";
import { api } from "./api";

export const MOVED_ON = "countersign:moved-on";

/** Opens the next task that is this person's turn, or else the queue. The shell then says what they have just done. */
export async function goToNextItem(router: { push(href: string): void }, taskId: string): Promise<void> {
  // The deed is done, so a failure here must not read as its failure.
  const item = await api<NextItem>("GET", `/tasks/${taskId}/next`).catch(() => null);
  if (item) dispatchEvent(new CustomEvent(MOVED_ON, { detail: item }));
  router.push(item?.nextId ? `/tasks/${item.nextId}` : "/");
}
