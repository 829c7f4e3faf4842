import { useMemo } from "react";
import { type FileChange, identityOf } from "./compare";
import { useStored } from "./use-stored";

export interface Viewed {
  has(file: FileChange): boolean;
  set(file: FileChange, viewed: boolean): void;
}

/** A mark is for one pair of contents, so it never folds away lines that were not shown. */
export function useViewed(personId: string, taskId: string): Viewed {
  const [list, update] = useStored<string>(`viewed:${personId}:${taskId}`);
  const marks = useMemo(() => new Set(list), [list]);
  return {
    has: (file) => marks.has(markOf(file)),
    set: (file, viewed) =>
      update((all) => (viewed ? [...all, markOf(file)] : all.filter((mark) => mark !== markOf(file)))),
  };
}

function markOf({ path, before, after }: FileChange): string {
  return `${identityOf(before)} ${identityOf(after)} ${path}`;
}
