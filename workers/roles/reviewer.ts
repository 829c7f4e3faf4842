import { renderReview, renderReviewRecord } from "@/lib/domain/evidence/documents";
import { Fault, isFault } from "@/lib/domain/reasons";
import { type SubmittedVerdict, settleVerdict, verdictSchema } from "@/lib/domain/review/verdict";
import { type ToolAnswer, tool } from "@/workers/agents/tools";
import { checkoutTree } from "@/workers/git/folders";
import { listFiles } from "@/workers/git/trees";
import type { Ground } from "@/workers/proof/ground";
import { foldersOf } from "@/workers/runner/folders";
import { accessTo } from "./access";
import { END_TURN, ok, refused } from "./answers";
import { type Bundle, bundleOf, bundleTool, renderBundle } from "./bundle";
import { converse } from "./converse";
import { Errand } from "./errand";
import { reviewPrompt } from "./prompts";
import { checkTools } from "./run-checks";
import { seatFor } from "./seat";

/** A reviewer that leaves with no verdict is replaced twice before a person is asked. */
const SESSIONS = 3;
const TURNS = 10;

/** A new session, with its own home, that has the bundle and an export of the sealed tree, and nothing else. */
export async function askReviewer(ground: Ground, tree: string): Promise<void> {
  const { step, mirror } = ground;
  const { folder, state } = foldersOf(step.task.id).review;
  const [bundle, files] = await Promise.all([
    bundleOf(step.task),
    listFiles(mirror, tree),
    checkoutTree(mirror, tree, folder, state),
  ]);
  await step.report({ type: "attach" }, { runner: { "bundle.json": bundle } });
  const access = await accessTo(folder, files);
  const isDone = (): boolean => step.task.verdict !== null;

  let last: Fault | undefined;
  for (let session = 0; session < SESSIONS; session++) {
    const errand = new Errand(step);
    const tools = [
      bundleTool(bundle),
      tool("submit_verdict", "Gives your one verdict.", verdictSchema, (verdict) => judge(ground, bundle, verdict)),
      ...checkTools(ground, errand, async () => tree),
    ];
    const prompt = (): string => reviewPrompt(step.task, renderBundle(bundle));
    const followUp = async (turns: number): Promise<string | null> => {
      const result = await errand.leftOver();
      if (result && turns < TURNS) return result;
      return turns === 1 ? "Nobody reads your messages: call submit_verdict now." : null;
    };
    await converse(ground, {
      seat: seatFor(ground, "reviewer"),
      folder,
      access,
      tools,
      prompt,
      isDone,
      followUp,
    }).catch((error) => {
      if (!isFault(error) || !error.code.startsWith("agent.")) throw error;
      last = error;
    });
    if (isDone() || step.isOver) return;
  }
  const cause = last ? ` ${last.message}` : "";
  throw new Fault(
    "review.no_verdict",
    `${SESSIONS} reviewers left with no verdict; resume the review.${cause}`,
    last?.detail,
  );
}

async function judge({ step, contract }: Ground, bundle: Bundle, submitted: SubmittedVerdict): Promise<ToolAnswer> {
  const { length } = contract.acceptanceCriteria;
  if (submitted.criteria.some(({ index }) => index > length)) {
    return refused([{ code: "review.invalid", message: `criteria: the contract's criteria are 1 to ${length}.` }]);
  }
  const verdict = settleVerdict(submitted, length, step.task.findings);
  const record = renderReviewRecord(step.task, verdict, Object.keys(bundle));
  await step.report(
    { type: "judge", verdict: submitted },
    { reviewer: { "review.md": renderReview(contract, verdict), "review.yaml": record } },
  );
  return ok(`Your verdict is recorded. ${END_TURN}`);
}
