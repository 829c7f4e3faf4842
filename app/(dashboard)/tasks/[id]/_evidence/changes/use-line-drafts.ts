import type { LineComment } from "@/lib/domain/task/notes";
import { useStored } from "./use-stored";

export interface LineDraft extends LineComment {
  /** The content whose line it is, and the diff that was on screen. */
  version: string;
  diffSha: string;
}

export interface LineDrafts {
  all: LineDraft[];
  /** Those that would be sent. */
  written: LineDraft[];
  /** Does nothing if the line has a draft. */
  start(draft: LineDraft): void;
  write(draft: LineDraft, text: string): void;
  remove(drafts: LineDraft[]): void;
}

export function useLineDrafts(personId: string, taskId: string): LineDrafts {
  const [all, update] = useStored<LineDraft>(`line-drafts:${personId}:${taskId}`);
  const is = (one: LineDraft) => (other: LineDraft) => draftKey(one) === draftKey(other);
  return {
    all,
    written: all.filter(({ text }) => text.trim()),
    start: (draft) => update((drafts) => (drafts.some(is(draft)) ? drafts : [...drafts, draft])),
    write: (draft, text) => update((drafts) => drafts.map((kept) => (is(draft)(kept) ? { ...kept, text } : kept))),
    remove: (gone) => update((drafts) => drafts.filter((kept) => !gone.some(is(kept)))),
  };
}

export function draftKey({ path, side, line, version }: LineDraft): string {
  return `${version} ${side} ${line} ${path}`;
}
