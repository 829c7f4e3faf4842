import { afterAll, beforeAll } from "vitest";
import { type Installation, startInstallation } from "./installation";
import type { Person } from "./person";
import { approvePlanning, type Story, tell } from "./stories";

type Repository = Awaited<ReturnType<Installation["addRepository"]>>;

/** One installation, admin and repository for a file of tests, so that they share a warm Gradle daemon. */
export function useTeam(repository: Parameters<Installation["addRepository"]>[1] = {}, options = {}) {
  const team = {} as {
    installation: Installation;
    admin: Person;
    repo: Repository;
    request(story?: Story, request?: string, repo?: string): Promise<string>;
    /** Plays the story up to the acceptance card, or the stop before it. */
    play(story?: Story, request?: string): ReturnType<typeof approvePlanning>;
  };
  beforeAll(async () => {
    team.installation = await startInstallation(options);
    team.admin = await team.installation.person("admin");
    team.repo = await team.installation.addRepository("calculator", repository);
    team.request = (story, request, repo = team.repo.name) => tell(team.installation, team.admin, repo, story, request);
    team.play = async (story, request) => approvePlanning(team.admin, await team.request(story, request));
  });
  afterAll(() => team.installation?.stop());
  return team;
}
