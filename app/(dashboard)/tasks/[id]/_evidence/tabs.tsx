"use client";

import * as Radix from "radix-ui/tabs";
import { createContext, type ReactNode, useEffect, useRef, useState } from "react";
import { type Place, placeOf } from "./address";

export interface Tab {
  id: string;
  name: string;
  panel: ReactNode;
}

/** The file and line that the link to the open tab named. */
export const LinkedPlace = createContext<Place | undefined>(undefined);

/** Shows `first` until the reader picks a tab, or follows a link to `#id`; a new `first` starts over. */
export function Tabs({ tabs, first }: { tabs: Tab[]; first: string }): ReactNode {
  const [picked, setPicked] = useState<{ id: string; over: string; place?: Place }>();
  const root = useRef<HTMLDivElement>(null);
  if (picked && picked.over !== first) setPicked(undefined);

  useEffect(() => {
    const follow = (): void => {
      const [id = "", query = ""] = location.hash.slice(1).split("?");
      if (!root.current?.querySelector(`[data-tab="${CSS.escape(id)}"]`)) return;
      setPicked({ id, over: first, place: placeOf(query) });
      root.current.scrollIntoView();
      // So that the same link works a second time.
      history.replaceState(null, "", location.pathname);
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [first]);

  const value = tabs.find(({ id }) => id === picked?.id)?.id ?? first;
  return (
    <Radix.Root
      ref={root}
      value={value}
      onValueChange={(id) => setPicked({ id, over: first })}
      className="scroll-mt-4 space-y-4"
    >
      <Radix.List aria-label="Evidence" className="flex flex-wrap shadow-[inset_0_-1px_var(--color-line)]">
        {tabs.map(({ id, name }) => (
          <Radix.Trigger
            key={id}
            value={id}
            data-tab={id}
            className="border-b-2 border-transparent px-2.5 py-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink sm:px-3"
          >
            {name}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map(({ id, panel }) => (
        <Radix.Content key={id} value={id} className="space-y-3 rounded-lg">
          <LinkedPlace value={picked?.place}>{panel}</LinkedPlace>
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
