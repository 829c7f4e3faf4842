"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { api } from "@/app/_client/api";
import { listen } from "@/app/_client/news";
import { oneAtATime } from "@/app/_client/one-at-a-time";
import { Output } from "@/app/_ui/output";
import { addressOf } from "../_parts/address";

/** What the repository's inspection or baseline prints, as it comes. */
export function LiveOutput({ id, name }: { id: string; name: string }): ReactNode {
  const [text, setText] = useState("");
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const read = oneAtATime(async () => setText((await api<{ text: string }>("GET", `${addressOf(name)}/log`)).text));
    // A read that fails is made up for by the next news.
    const update = (): void => void read().catch(() => {});
    update();
    return listen((news) => (news === null || (news.kind === "activity" && news.taskId === id)) && update());
  }, [id, name]);
  // The button that starts a baseline may be at the window's lower edge.
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), []);
  useEffect(() => {
    const output = text && box.current?.firstElementChild;
    if (output && !output.matches(":hover, :focus")) output.scrollTop = output.scrollHeight;
  }, [text]);
  return (
    <div ref={box} role="log" aria-label="Build output" aria-live="off" className="scroll-mb-8 *:h-72">
      <Output text={text.trim() ? text : "No output yet."} />
    </div>
  );
}
