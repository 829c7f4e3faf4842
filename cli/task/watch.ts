import type { ActivityPage } from "@/lib/queries/activity";
import type { HistoryEntry } from "@/lib/queries/history";
import type { TaskSummary } from "@/lib/queries/task";
import { follow } from "../client/follow";
import type { Server } from "../client/server";
import { inert, print, printJson, table } from "../print/terminal";
import { quoted, standing } from "./describe";
import { exitOnState } from "./exit-codes";

export interface WatchOptions {
  until?: "end" | "person";
  timeout?: number;
  activity?: boolean;
  json?: boolean;
}

/** Returns the exit code. */
export async function watchTask(server: Server, id: string, options: WatchOptions): Promise<number> {
  const [path, url] = [server.pathOf(id), server.pageOf(id)];
  const ends = ["final", "stopped", options.until];
  const seen = { version: 0, chunk: undefined as number | undefined, standing: "", trouble: "" };

  async function printActivity(): Promise<void> {
    const page = await server.json<ActivityPage>(`${path}/activity`, { query: { after: seen.chunk } });
    const isBehind = seen.chunk !== undefined && page.more;
    seen.chunk = page.newest?.id ?? seen.chunk ?? 0;
    for (const entry of page.items.flatMap(({ entries }) => entries)) {
      if (options.json) printJson({ activity: entry });
      else if (entry.kind !== "prompt" && entry.text.trim()) print(quoted(entry.text, entry.source.padStart(10)));
    }
    if (isBehind) await printActivity();
  }

  async function printDeeds(): Promise<void> {
    const { items } = await server.json<{ items: HistoryEntry[] }>(`${path}/history`);
    for (const { version, type, at, who, did, quote } of items.filter(({ version }) => version > seen.version)) {
      seen.version = version;
      print(table([[clock(at), `${who} ${did}`]]));
      // The standing that follows quotes these.
      if (quote && type !== "stopped" && type !== "asked") print(quoted(quote));
    }
  }

  async function look(task: TaskSummary): Promise<boolean> {
    if (!options.json && !seen.standing) print(table([[task.id, task.title]]));
    if (options.activity) await printActivity();
    if (!options.json) await printDeeds();
    const now = `${clock(task.stateSince)}  ${standing(task, url)}`;
    if (now !== seen.standing) options.json ? printJson({ ...task, url }) : print(now);
    Object.assign(seen, { standing: now, trouble: "" });
    return ends.includes(task.turn);
  }

  function onTrouble(message: string): void {
    if (!seen.trouble) console.error(inert(`${message} Still watching.`));
    seen.trouble = message;
  }

  const signal = options.timeout ? AbortSignal.timeout(options.timeout * 1000) : undefined;
  const task = await follow(server, id, { look, onTrouble, signal });
  const timedOut = !ends.includes(task.turn);
  if (timedOut) console.error(`Gave up after ${options.timeout} s; the task goes on.`);
  return exitOnState(task, timedOut);
}

function clock(time: string): string {
  return new Date(time).toTimeString().slice(0, 8);
}
