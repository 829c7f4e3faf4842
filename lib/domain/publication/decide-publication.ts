import { publishingGap } from "../approvals/binding";
import type { Of, PublicationReport } from "../task/commands";
import { type Outcome, staged } from "../task/events";
import type { Task } from "../task/task";
import { wrongState } from "../task/turns";
import type { Stage } from "./publication";

const ALLOWED_IN: Record<PublicationReport["type"], readonly Stage[]> = {
  redirect: ["publishing"],
  "begin-push": ["publishing"],
  push: ["publishing"],
  publish: ["publishing"],
  observe: ["publishing", "published"],
  merge: ["publishing", "published"],
  "close-unmerged": ["published"],
};

export function decidePublication(task: Task, report: Of<PublicationReport["type"]>): Outcome {
  const { publication, stop, sealed } = task;
  if (!publication || stop || !ALLOWED_IN[report.type].includes(publication.stage)) return wrongState(task);
  switch (report.type) {
    case "redirect":
      return [{ type: "redirected", url: report.url }, staged("unpublished")];
    case "begin-push":
      return publishingGap(task, report.diffSha) ?? [{ type: "landing-began" }];
    case "push":
      if (!task.landing) return wrongState(task);
      return publishingGap(task, sealed?.diffSha) ?? (publication.pushed ? [] : [{ type: "pushed" }]);
    case "publish":
      return publication.pushed ? [staged("published")] : wrongState(task);
    case "observe":
      return publication.pushed ? [{ type: "observed", pullRequest: report.pullRequest }] : wrongState(task);
    case "merge":
      return [{ type: "merged", commit: report.commit }, staged("merged")];
    case "close-unmerged":
      return [staged("closed")];
  }
}
