// What each state calls for next, and the evidence that each command brings.
const OF_DIFF = ["gate.json", "red.json", "diff.patch", "test-output.md", "safety-report.json", "chain-evidence.json"];
export const EVIDENCE = {
  propose: ["proposal.json"],
  draft: ["plan.md", "contract.json"],
  prepare: ["baseline.json", "task-brief.md", "contract.json"],
  seal: [...OF_DIFF, "receipt.json", "report.md"],
  reseal: OF_DIFF,
  judge: ["review.md", "review.yaml", "bundle.json", "fresh.json"],
  finalize: ["final-report.md"],
};

export function expectedType(task, pick) {
  const { stage, pushed } = task.publication ?? {};
  const among = (...types) => types[pick % types.length];
  if (stage === "publishing" && !task.stop)
    return among(
      "begin-push",
      "redirect",
      "stop",
      ...Array(2).fill(!task.landing ? "begin-push" : pushed ? "publish" : "push"),
    );
  if (stage === "published" && !task.stop)
    return among("observe", "observe", "follow-up", "stop", "merge", "close-unmerged");
  if (stage === "closed") return "act";
  switch (task.state) {
    case "PLANNING":
      return "propose";
    case "NEEDS_INPUT":
      return "answer";
    case "DRAFTING":
      return "draft";
    case "PENDING":
      return "start";
    case "PREPARING":
      return "prepare";
    case "CODING":
      return task.sessions.coder ? "seal" : "open-session";
    case "READY_FOR_REVIEW":
      return "check-receipt";
    case "REVIEWING":
      return task.verdict ? "finalize" : task.sessions.reviewer && pick % 2 ? "judge" : "open-session";
    case "INTEGRATING":
      return task.landing ? "land" : "begin-landing";
    default:
      return task.stop ? "act" : "decide";
  }
}
