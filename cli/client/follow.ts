import { setTimeout as delay } from "node:timers/promises";
import { EventSource } from "eventsource";
import { isFault } from "@/lib/domain/reasons";
import type { TaskSummary } from "@/lib/queries/task";
import type { Server } from "./server";

/** For a stream that a proxy holds back. */
const LOOK_ANYWAY_MS = 5000;

/** Once the task has been seen, these may pass: a restart, or too many requests. */
const PASSING = ["setup.unreachable", "limit.rate", "server.error"];

interface Watcher {
  /** Called at first, and whenever there may be something new. True ends the watch. */
  look(task: TaskSummary): boolean | Promise<boolean>;
  onTrouble?(message: string): void;
  signal?: AbortSignal;
}

/** Gives the task as it was last seen. */
export async function follow(server: Server, id: string, { look, onTrouble, signal }: Watcher): Promise<TaskSummary> {
  const path = server.pathOf(id);
  let task: TaskSummary = await server.json(path);
  if (await look(task)) return task;

  let bell = new AbortController();
  const ring = (): void => bell.abort();
  const stream = new EventSource(`${server.origin}/api/v1/events`, {
    fetch: (url, init) => fetch(url, { ...init, headers: { ...init?.headers, Authorization: server.authorization } }),
  });
  // A stream opens with a beat, after which nothing is missed.
  stream.addEventListener("beat", ring);
  stream.addEventListener("message", ({ data }) => JSON.parse(data).taskId === task.id && ring());
  signal?.addEventListener("abort", ring);
  try {
    for (let done = false; !done && !signal?.aborted; ) {
      await delay(LOOK_ANYWAY_MS, null, { signal: bell.signal }).catch(() => {});
      bell = new AbortController();
      try {
        task = await server.json(path);
        done = await look(task);
      } catch (error) {
        if (!isFault(error) || !PASSING.includes(error.code)) throw error;
        onTrouble?.(error.message);
      }
    }
    return task;
  } finally {
    stream.close();
  }
}
