import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startForge } from "@/workers/forges/testing/stand-in";
import { remoteOf } from "@/workers/publish/remote";
import { repository } from "../../testing/repository";
import { bareRemote } from "./bare";

export const BRANCH = "countersign/TASK-A";
export const planning = { plan: "docs/plans/TASK-A.md", contract: "automation/tasks/TASK-A.json" };
export const PLANNING_FILES = { [planning.plan]: "Plan.\n", [planning.contract]: "{}\n" };

/** A checkout with an accepted commit on the task's branch, and its remote. */
export async function accepted({ overHttp = false, timeoutSeconds = 60 } = {}) {
  const repo = await repository();
  const forge = overHttp ? await startForge("github") : undefined;
  onTestFinished(() => forge?.stop());
  const bare = forge?.bare ?? (await bareRemote(join(repo.home, "remote.git")));
  await bare.takeMainFrom(repo.source);
  repo.git("remote", "add", "origin", forge?.remoteUrl ?? bare.path);
  repo.git("switch", "--create", BRANCH);
  await repo.commit({ "a.txt": "changed\n", ...PLANNING_FILES });
  const commit = repo.git("rev-parse", "HEAD");
  const remote = remoteOf(repo.source, "origin", { remotes: { timeoutSeconds } });
  return { ...repo, forge, bare, remote, commit };
}
