import type { PublicationEvent } from "../task/events";
import type { Destination, Publication } from "./publication";

export function unpublished(destination: Destination): Publication {
  return { destination, stage: "unpublished", pushed: false, pullRequest: null, mergeCommit: null, followUps: {} };
}

export function evolvePublication(publication: Publication | null, event: PublicationEvent): Publication | null {
  return publication && { ...publication, ...changesOf(publication, event) };
}

function changesOf({ destination, followUps }: Publication, event: PublicationEvent): Partial<Publication> {
  switch (event.type) {
    case "staged":
      return { stage: event.to };
    case "redirected":
      return { destination: { ...destination, url: event.url }, pushed: false, pullRequest: null };
    case "pushed":
      return { pushed: true };
    case "observed":
      return { pullRequest: event.pullRequest };
    case "merged":
      return { mergeCommit: event.commit };
    case "followed-up":
      return { followUps: { ...followUps, [event.about]: event.taskId } };
  }
}
