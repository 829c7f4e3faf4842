import { existsSync } from "node:fs";
import { databaseUrl } from "@/lib/config/environment";
import { Fault } from "@/lib/domain/reasons";
import type { Repository } from "@/lib/store/repositories";
import { inspectRepository } from "@/workers/git/inspect";
import { asUser } from "@/workers/git/places";
import { tryGit } from "@/workers/git/run";
import { checkJdk } from "@/workers/toolchains/gradle/jdk";
import type { Located } from "./detect";
import type { Examination } from "./examination";
import { toolChecks } from "./machine";

/** Checks the repository that is wanted, or else all of this runner's, and gives those that are sound. */
export async function examineRepositories(
  exam: Examination,
  all: Repository[],
  wanted: string | undefined,
  runnerName: string | undefined,
): Promise<Located[]> {
  const isHere = ({ runner, path }: Repository): boolean =>
    !databaseUrl() || (runner ? runner === runnerName : existsSync(path));
  const chosen = wanted === undefined ? all.filter((one) => one.path && isHere(one)) : [await named(all, wanted)];
  const sound: Located[] = [];
  for (const repository of chosen) {
    await exam.check("Repository", async () => {
      if (!isHere(repository) && repository.runner) {
        throw new Fault("setup.runner", `${repository.name} is on the runner ${repository.runner}; run this there.`);
      }
      const { path, targetBranch } = await inspectRepository(repository.path, repository.overrides.targetBranch);
      sound.push({ ...repository, path, overrides: { ...repository.overrides, targetBranch } });
      return `${path} lands on ${targetBranch}, committed by ${await identityIn(path)}`;
    });
  }
  if (chosen.length === 0) await exam.check("Identity", () => identityIn("/"), "warn");

  const needs = sound.flatMap((repository) => Object.entries(toolChecks(repository)));
  const needsJdk = needs.some(([name]) => name === "JDK");
  const isUnknown = sound.length === 0 || sound.some(({ detected }) => !detected);
  if (needsJdk || isUnknown) await exam.check("JDK", checkJdk, needsJdk ? "fail" : "warn");
  for (const [name, check] of needs) if (name !== "JDK") await exam.check(name, check);
  return sound;
}

/** A repository that has not been added yet, and so has no settings. */
export function unadded(path: string): Repository {
  const nothing = { runner: null, detected: null, problem: null, trial: null };
  return { id: path, name: path, path, sample: false, overrides: {}, ...nothing };
}

async function named(all: Repository[], wanted: string): Promise<Repository> {
  const byName = all.find(({ name }) => name === wanted);
  if (byName) return byName;
  const { path } = await inspectRepository(wanted).catch(() => ({ path: wanted }));
  return all.find((repository) => repository.path === path) ?? unadded(path);
}

async function identityIn(folder: string): Promise<string> {
  const { exitCode, stdout } = await tryGit(asUser(folder), ["var", "GIT_COMMITTER_IDENT"]);
  if (exitCode === 0) return stdout.toString().replace(/>[^>]*$/, ">");
  const fix = 'run "git config --global user.name NAME" and "git config --global user.email ADDRESS"';
  throw new Fault("setup.identity", `Git has no name to commit with, unless a repository sets its own; ${fix}.`);
}
