import { describeChanges } from "@/lib/domain/guards/scope";
import { isFault } from "@/lib/domain/reasons";
import { type Account, accountSchema, renderCheckpoint } from "@/lib/domain/rotation/checkpoint";
import type { Rotation } from "@/lib/domain/rotation/rotation";
import { redact } from "@/lib/domain/secrets/redact";
import type { Placement } from "@/workers/agents/launch";
import prompt from "@/workers/agents/prompts/predecessor.md";
import { tool } from "@/workers/agents/tools";
import { diffTrees } from "@/workers/git/diff";
import { filesCheckedOut } from "@/workers/git/fill/fill";
import type { Ground } from "@/workers/proof/ground";
import { accessTo } from "@/workers/roles/access";
import { END_TURN, ok } from "@/workers/roles/answers";
import { agentNamed } from "@/workers/roles/cast";
import { converse } from "@/workers/roles/converse";
import { foldersOf } from "@/workers/runner/folders";

/** Redacted here, so that the digest is that of the text which is stored. */
export async function writeCheckpoint(ground: Ground, tree: string, account: Account | null): Promise<string> {
  const { step, mirror, startTree, scope, contract } = ground;
  const files = describeChanges(scope, (await diffTrees(mirror, startTree, tree)).changes);
  return redact(renderCheckpoint(step.task, contract, { tree, files, account }), step.secrets);
}

/** Null when there is no session left to ask, or it does not answer. */
export async function askPredecessor(
  ground: Ground,
  { predecessor, speechless }: Rotation,
  tree: string,
): Promise<Account | null> {
  if (speechless) return null;
  let account: Account | null = null;
  let resumed = false;
  const submit = tool(
    "submit_checkpoint",
    "Tells your successor where the work stands.",
    accountSchema,
    async (given) => {
      account = given;
      return ok(END_TURN);
    },
  );
  try {
    await converse(ground, {
      seat: {
        role: "coder",
        id: predecessor.id,
        agent: agentNamed(ground, predecessor.agent, "coder"),
        resume: predecessor.agentSessionId,
        onOpen: async (_, opening) => {
          resumed = opening.resumed;
        },
      },
      ...(await frozenWorkspace(ground, tree)),
      tools: [submit],
      prompt: () => prompt,
      isDone: () => !resumed || account !== null,
      followUp: () => null,
    });
  } catch (error) {
    if (!isFault(error) || !/^(agent\.|setup\.agent)/.test(error.code)) throw error;
  }
  return account;
}

/** The workspace, where nobody can write while it changes hands. */
export async function frozenWorkspace(
  { step, mirror }: Ground,
  tree: string,
): Promise<Pick<Placement, "folder" | "access">> {
  const { folder } = foldersOf(step.task.id).workspace;
  return { folder, access: await accessTo(folder, await filesCheckedOut(mirror, tree)) };
}
