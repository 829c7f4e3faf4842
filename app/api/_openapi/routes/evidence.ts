import { z } from "zod";
import { activityQuerySchema } from "@/lib/queries/activity";
import { versionSchema } from "@/lib/queries/evidence";
import { wholeNumber } from "@/lib/queries/parameters";
import type { Operations } from "../operation";

export const EVIDENCE: Operations = {
  "GET /tasks/{id}/evidence": { summary: "List a task's evidence", answer: "EvidenceList" },
  "GET /tasks/{id}/evidence/{name}": {
    summary: "Read a piece of evidence",
    description: "The latest, unless round or sha names another.",
    query: versionSchema,
    answer: "text/plain",
  },
  "GET /tasks/{id}/evidence.zip": { summary: "Download every round, with a manifest", answer: "application/zip" },
  "GET /tasks/{id}/files/{sha}": {
    summary: "Read a changed file, by its hash in changes.json",
    answer: ["text/plain", "image/*", "application/octet-stream"],
  },
  "GET /tasks/{id}/history": { summary: "Read who did what, on which hash", answer: "History" },
  "GET /tasks/{id}/activity": {
    summary: "Read what agents and builds said",
    description: "The tail, unless after or before names a chunk.",
    query: activityQuerySchema,
    answer: "Activity",
  },
};

export const NEWS: Operations = {
  "GET /events": {
    summary: "Follow changes as server-sent events",
    description:
      'Each is JSON with a kind: "task" (with id, taskId, version and type), "activity" (with taskId) or "setup". ' +
      "They carry no content: read that through the other routes.",
    headers: z.object({ "Last-Event-ID": wholeNumber.optional() }),
    answer: "text/event-stream",
  },
  "HEAD /events": { summary: "Check the sign-in, and open no stream", answer: null },
  "GET /events/mark": { summary: "Read a mark that changes whenever there is news", answer: "Mark" },
  "GET /notifications": { summary: "Read your notifications of the last two minutes", answer: "Notifications" },
};
