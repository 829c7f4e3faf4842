import { isFault } from "@/lib/domain/reasons";
import { unfinishedRotation } from "@/lib/domain/rotation/rotation";
import { evidenceText } from "@/lib/store/evidence";
import { filesCheckedOut } from "@/workers/git/fill/fill";
import { groundOf } from "@/workers/proof/ground";
import { accessTo } from "@/workers/roles/access";
import { coderTools } from "@/workers/roles/coder-tools";
import { converse } from "@/workers/roles/converse";
import { Errand } from "@/workers/roles/errand";
import { guidanceAt } from "@/workers/roles/guidance";
import { codingPrompt } from "@/workers/roles/prompts";
import { seatFor } from "@/workers/roles/seat";
import { rotate } from "@/workers/rotation/rotate";
import { foldersOf } from "@/workers/runner/folders";
import type { Project } from "./project";
import { Supervisor } from "./supervise";
import { layWorkspace, snapshotWorkspace } from "./workspace";

export async function code(project: Project): Promise<void> {
  const { step, mirror } = project;
  const ground = await groundOf(project);
  const { folder } = foldersOf(step.task.id).workspace;
  const [files, tree, guidance] = await Promise.all([
    filesCheckedOut(mirror, ground.startTree),
    layWorkspace(ground),
    guidanceAt(mirror, ground.startTree),
  ]);
  if (unfinishedRotation(step.task)) await rotate(ground);

  const { task } = step;
  const errand = new Errand(step);
  const supervisor = new Supervisor(ground, errand, tree);
  const prompt = codingPrompt(task, ground.contract, {
    plan: await evidenceText(task, "plan.md"),
    checkpoint: await evidenceText(task, "checkpoint.md", task.round),
    hasWork: tree !== ground.startTree,
  });
  try {
    await converse(project, {
      seat: seatFor(project, "coder"),
      folder,
      access: await accessTo(folder, files, ground.contract),
      tools: coderTools(ground, errand, () => snapshotWorkspace(mirror, task)),
      prompt: () => {
        supervisor.begin();
        return prompt + guidance;
      },
      watch: () => supervisor.watch(),
      followUp: () => supervisor.followUp(),
    });
  } catch (error) {
    if (!isFault(error) || !error.code.startsWith("budget.")) throw error;
    await supervisor.fail(error);
  } finally {
    // A submission that is still being proved counts, even if the agent has died since.
    if (!step.isOver) await errand.leftOver();
  }
}
