import { Fault, isFault } from "@/lib/domain/reasons";
import { reviewFiles, unknownCriterion } from "@/lib/domain/review/review-files";
import { type SubmittedVerdict, verdictSchema } from "@/lib/domain/review/verdict";
import { type Bundle, bundleOf } from "@/lib/store/bundle";
import { type ToolAnswer, tool } from "@/workers/agents/tools";
import { filesCheckedOut } from "@/workers/git/fill/fill";
import { checkoutTree } from "@/workers/git/folders";
import type { Ground } from "@/workers/proof/ground";
import { foldersOf } from "@/workers/runner/folders";
import { accessTo } from "./access";
import { END_TURN, ok, refused } from "./answers";
import { bundleTool, renderBundle } from "./bundle";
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
    filesCheckedOut(mirror, tree),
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

async function judge({ step, contract }: Ground, bundle: Bundle, verdict: SubmittedVerdict): Promise<ToolAnswer> {
  const fault = unknownCriterion(contract, verdict);
  if (fault) return refused([{ code: "review.invalid", message: fault }]);
  const reviewer = reviewFiles(step.task, contract, verdict, Object.keys(bundle));
  await step.report({ type: "judge", verdict }, { reviewer });
  return ok(`Your verdict is recorded. ${END_TURN}`);
}
