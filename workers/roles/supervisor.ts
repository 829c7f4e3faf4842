import { rm } from "node:fs/promises";
import { join } from "node:path";
import { isFault } from "@/lib/domain/reasons";
import { type Judgement, judgementSchema } from "@/lib/domain/supervision/check";
import { tool } from "@/workers/agents/tools";
import { diffTrees } from "@/workers/git/diff";
import { filesCheckedOut } from "@/workers/git/fill/fill";
import { checkoutTree } from "@/workers/git/folders";
import type { Ground } from "@/workers/proof/ground";
import { foldersOf } from "@/workers/runner/folders";
import { accessTo } from "./access";
import { END_TURN, ok } from "./answers";
import { converse } from "./converse";
import { supervisionPrompt } from "./prompts";
import { seatFor } from "./seat";

/** Null if the repository names no supervisor agent, or it gave no judgement: the runner's own check stands alone then. */
export async function askSupervisor(ground: Ground, tree: string): Promise<Judgement | null> {
  const { step, mirror, settings, contract, startTree } = ground;
  if (!settings.agents.supervisor) return null;
  const { folder, state } = foldersOf(step.task.id).supervision;
  const [files, { changes }] = await Promise.all([
    filesCheckedOut(mirror, tree),
    diffTrees(mirror, startTree, tree),
    checkoutTree(mirror, tree, folder, state),
  ]);
  let judgement: Judgement | null = null;
  const submit = tool(
    "submit_check",
    "Gives your one judgement of the work so far.",
    judgementSchema,
    async (given) => {
      judgement = given;
      return ok(END_TURN);
    },
  );
  const seat = seatFor(ground, "supervisor");
  await converse(ground, {
    seat,
    folder,
    access: await accessTo(folder, files),
    tools: [submit],
    prompt: () =>
      supervisionPrompt(
        contract,
        changes.map(({ path }) => path),
      ),
    isDone: () => judgement !== null,
    followUp: (turns) => (turns === 1 ? "Nobody reads your messages: call submit_check now." : null),
  }).catch((error: unknown) => {
    if (!isFault(error) || !error.code.startsWith("agent.")) throw error;
    step.log.add("supervisor", { kind: "tool", text: error.message });
  });
  await rm(join(foldersOf(step.task.id).homes, seat.id), { recursive: true, force: true }).catch(() => {});
  return judgement;
}
