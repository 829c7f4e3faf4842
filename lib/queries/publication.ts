import type { PublicationEvent } from "@/lib/domain/task/events";
import type { Task } from "@/lib/domain/task/task";
import { database } from "@/lib/store/database";
import type { Deed } from "./history";

/** The values of a task row's `publication` for which the task has not ended. */
export const UNDER_WAY = ["unpublished", "publishing", "published", "stopped"];

/** The tasks that wait for their merge, but for those that are `known`. */
export async function publishedTasks(
  known: string[],
): Promise<{ id: string; repository: { runner: string | null } }[]> {
  return (await database()).task.findMany({
    where: { publication: "published", id: { notIn: known } },
    select: { id: true, repository: { select: { runner: true } } },
  });
}

export function publicationDeed(event: PublicationEvent, { publication, commit }: Task): Deed | null {
  if (!publication) return null;
  const who = "The runner";
  const { destination, pullRequest } = publication;
  switch (event.type) {
    case "staged":
      if (event.stop) return { who, did: "stopped the publication", quote: event.stop.message };
      if (event.to === "published" && pullRequest) return { who, did: `began to follow ${pullRequest.name}` };
      return event.to === "closed" ? { who, did: `saw ${pullRequest?.name} closed without a merge` } : null;
    case "redirected":
      return { who, did: `asked again, because ${destination.remote} is now ${event.url}` };
    case "pushed":
      return { who, did: `pushed ${destination.branch} to ${destination.remote}`, commit: commit ?? undefined };
    case "merged":
      return { who, did: `saw the change merged into ${destination.target}`, commit: event.commit ?? undefined };
    case "followed-up":
      return { who: event.by.name, byPerson: true, did: `requested the follow-up ${event.taskId}` };
    case "observed":
      return null;
  }
}
