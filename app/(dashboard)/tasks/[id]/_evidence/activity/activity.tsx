"use client";

import { ArrowDown } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { Ago } from "@/app/_ui/ago";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { BlockRow } from "./block-row";
import { useLog } from "./use-log";

export function Activity({
  taskId,
  running,
  scripted,
}: {
  taskId: string;
  running: boolean;
  scripted: string[];
}): ReactNode {
  const { log, error } = useLog(taskId);
  const box = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useState(true);
  useLayoutEffect(() => {
    if (log && following) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [log, following]);

  return (
    <div className="panel relative overflow-hidden">
      <div
        ref={box}
        role="log"
        aria-label="Activity"
        // Read aloud as it streams, it would drown everything else.
        aria-live="off"
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) =>
          setFollowing(scrollHeight - scrollTop - clientHeight < 32)
        }
        className={`max-h-[max(20rem,100dvh-24rem)] space-y-1.5 overflow-y-auto p-3 -outline-offset-2 sm:p-4 ${running ? "min-h-64" : ""}`}
      >
        {log?.cut && <p className="text-muted">Only the latest output is shown here. The API has all of it.</p>}
        {log?.blocks.length === 0 && (
          <p className="text-muted">
            {running ? "Waiting for the first output…" : "No agent or build has said anything."}
          </p>
        )}
        {log?.blocks.map((block, at, blocks) => (
          <BlockRow
            key={block.key}
            block={block}
            opens={blocks[at - 1]?.source !== block.source}
            scripted={scripted.includes(block.source)}
            latest={at === blocks.length - 1}
          />
        ))}
        <ErrorNotice message={error} />
      </div>
      {!following && (
        <Button onClick={() => setFollowing(true)} className="absolute right-5 bottom-12 shadow">
          <ArrowDown /> Follow
        </Button>
      )}
      <p className="flex justify-between gap-4 border-t px-3 py-2 text-xs text-muted sm:px-4">
        <span>{running && "Live. "}What agents say here is not evidence.</span>
        {log?.lastAt && (
          <span>
            Last output <Ago at={log.lastAt} />
          </span>
        )}
      </p>
    </div>
  );
}
