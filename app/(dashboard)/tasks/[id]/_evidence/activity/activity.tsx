"use client";

import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { BlockRow } from "./block-row";
import { blocksOf } from "./blocks";
import { Silence } from "./silence";
import { useLog } from "./use-log";

const SOURCES = {
  "": "All sources",
  planner: "Planner",
  coder: "Coder",
  reviewer: "Reviewer",
  supervisor: "Supervisor",
  build: "Build",
};
const TYPING_MS = 250;

interface Props {
  taskId: string;
  running: boolean;
  scripted: string[];
}

export function Activity({ taskId, running, scripted }: Props): ReactNode {
  const [typed, setTyped] = useState("");
  const [q, setQ] = useState("");
  const [source, setSource] = useState("");
  const [following, setFollowing] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => {
      setQ(typed.trim());
      setFollowing(true);
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { log, error, loadEarlier } = useLog(taskId, String(new URLSearchParams({ q, source })), following);
  const blocks = useMemo(() => blocksOf(log?.items ?? []), [log]);

  const box = useRef<HTMLDivElement>(null);
  const fromEnd = useRef(0);
  // Earlier output arrives above the reader, who stays where they were.
  useLayoutEffect(() => {
    if (log && following) box.current?.scrollTo({ top: box.current.scrollHeight });
    else box.current?.scrollTo({ top: box.current.scrollHeight - fromEnd.current });
  }, [log, following]);

  const nothing = running ? "Waiting for the first output…" : "No agent or build has said anything.";
  return (
    <div className="panel relative overflow-hidden">
      <div className="flex gap-2 border-b p-2">
        <input
          type="search"
          aria-label="Search the activity"
          placeholder="Search the whole log"
          maxLength={200}
          className="control"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <select
          aria-label="Source"
          className="control w-auto"
          value={source}
          onChange={({ target }) => {
            setSource(target.value);
            setFollowing(true);
          }}
        >
          {Object.entries(SOURCES).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <div
        ref={box}
        role="log"
        aria-label="Activity"
        // Read aloud as it streams, it would drown everything else.
        aria-live="off"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what it can focus.
        tabIndex={0}
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          fromEnd.current = scrollHeight - scrollTop;
          setFollowing(fromEnd.current - clientHeight < 32);
        }}
        className={`max-h-[max(24rem,100dvh-24rem)] space-y-1.5 overflow-y-auto p-3 -outline-offset-2 sm:p-4 ${running ? "min-h-64" : ""}`}
      >
        {log?.more && (
          <Button onClick={loadEarlier}>
            <ArrowUp /> Load earlier output
          </Button>
        )}
        {log && blocks.length === 0 && <p className="text-muted">{q || source ? "No line matches." : nothing}</p>}
        {blocks.map((block, at) => (
          <BlockRow
            key={block.key}
            block={block}
            opens={blocks[at - 1]?.source !== block.source}
            scripted={scripted.includes(block.source)}
            unfolded={q !== "" || (block.kind === "output" && (source !== "" || at === blocks.length - 1))}
            sought={q}
          />
        ))}
        <ErrorNotice message={error} />
      </div>
      {!following && (
        <Button onClick={() => setFollowing(true)} className="absolute top-16 right-5 shadow">
          <ArrowDown /> {running ? "Follow" : "To the end"}
        </Button>
      )}
      {log?.withheld && (
        <div className="px-2 pb-2">
          <Notice tone="neutral">
            The coder's messages, thoughts and tool calls are withheld until you have decided.
          </Notice>
        </div>
      )}
      <p className="flex flex-wrap justify-between gap-x-4 border-t px-3 py-2 text-xs text-muted sm:px-4">
        <span>
          {running && (following ? "Live. " : "Paused while you read. ")}What agents say here is not evidence.
        </span>
        {following && log?.newest?.at && <Silence since={log.newest.at} />}
      </p>
    </div>
  );
}
