"use client";

import { Search } from "lucide-react";
import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import * as Dialog from "radix-ui/dialog";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import type { Role } from "@/lib/domain/people";
import { Help } from "./help";
import { focusRow, isTyping, openRow, pressKeyed } from "./on-page";

const Palette = dynamic(async () => (await import("./palette")).Palette, {
  loading: () => <p className="p-3 text-muted">Loading…</p>,
});

const TITLES = { palette: "Command palette", help: "Keyboard shortcuts" };

/** No key decides anything: `a` and `r` only press the buttons that open a dialog. */
export function Keyboard({ role }: { role: Role }): ReactNode {
  const router = useRouter();
  const [shown, setShown] = useState<keyof typeof TITLES>();
  const afterClosing = useRef<() => void>(undefined);

  useEffect(() => {
    const keys: Record<string, () => void> = {
      j: () => focusRow(1),
      k: () => focusRow(-1),
      o: openRow,
      u: () => router.push("/"),
      a: () => pressKeyed("a"),
      r: () => pressKeyed("r"),
      n: () => pressKeyed("n"),
      "?": () => setShown("help"),
      "/": () => {
        const search = document.querySelector<HTMLElement>("main search [type=search]");
        return search ? search.focus() : setShown("palette");
      },
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.altKey || document.querySelector("[role=dialog]")) return;
      const modified = event.ctrlKey || event.metaKey;
      const act = modified ? event.key === "k" && (() => setShown("palette")) : !isTyping(event) && keys[event.key];
      if (!act) return;
      event.preventDefault();
      act();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [router]);

  const run = (action: () => void): void => {
    afterClosing.current = action;
    setShown(undefined);
  };
  return (
    <Dialog.Root open={shown !== undefined} onOpenChange={(open) => setShown(open ? "palette" : undefined)}>
      <Dialog.Trigger asChild>
        <Button look="quiet" aria-label="Command palette" title="Go anywhere (Ctrl+K or ⌘K)" className="px-2!">
          <Search />
        </Button>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 grid items-start justify-items-center overflow-y-auto bg-black/45 p-2 sm:pt-[12vh]">
          <Dialog.Content
            aria-describedby={undefined}
            className="panel w-full max-w-xl min-w-0 overflow-hidden shadow-2xl outline-none"
            onCloseAutoFocus={(event) => {
              if (afterClosing.current) event.preventDefault();
              afterClosing.current?.();
              afterClosing.current = undefined;
            }}
          >
            <Dialog.Title className={shown === "help" ? "px-5 pt-5 text-base font-semibold" : "sr-only"}>
              {shown && TITLES[shown]}
            </Dialog.Title>
            {shown === "help" ? <Help /> : <Palette role={role} run={run} showHelp={() => setShown("help")} />}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
