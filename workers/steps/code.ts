import { evidenceText } from "@/lib/store/evidence";
import { listFiles } from "@/workers/git/trees";
import { groundOf } from "@/workers/proof/ground";
import { accessTo } from "@/workers/roles/access";
import { coderTools } from "@/workers/roles/coder-tools";
import { converse } from "@/workers/roles/converse";
import { Errand } from "@/workers/roles/errand";
import { codingPrompt } from "@/workers/roles/prompts";
import { foldersOf } from "@/workers/runner/folders";
import type { Project } from "./project";
import { Supervisor } from "./supervise";
import { layWorkspace, snapshotWorkspace } from "./workspace";

export async function code(project: Project): Promise<void> {
  const { step, mirror } = project;
  const { task } = step;
  const ground = await groundOf(project);
  const { folder } = foldersOf(task.id).workspace;
  const [files] = await Promise.all([listFiles(mirror, ground.startTree), layWorkspace(mirror, task)]);
  const errand = new Errand(step);
  const supervisor = new Supervisor(ground, errand);

  async function followUp(): Promise<string | null> {
    const result = await errand.leftOver();
    const correction = step.isOver ? null : await supervisor.check();
    return correction && result ? `${result}\n\n${correction}` : correction;
  }

  try {
    await converse(project, {
      role: "coder",
      folder,
      access: await accessTo(folder, files, ground.contract),
      tools: coderTools(ground, errand, () => snapshotWorkspace(mirror, task)),
      prompt: codingPrompt(task, ground.contract, await evidenceText(task, "plan.md")),
      followUp,
    });
  } finally {
    // A submission that is still being proved counts, even if the agent has died since.
    if (!step.isOver) await errand.leftOver();
  }
}
