import { afterAll, beforeAll } from "vitest";
import { type Installation, startInstallation } from "./installation";
import { addInstantRepository, feature } from "./instant-build";
import type { Person } from "./person";
import { scriptOf } from "./stories";

/** One installation and admin for a file of tests, each of which adds a repository whose builds answer at once. */
export function useInstantTeam(options = {}) {
  const team = { repository } as { installation: Installation; admin: Person; repository: typeof repository };
  beforeAll(async () => {
    team.installation = await startInstallation(options);
    team.admin = await team.installation.person("admin");
  });
  afterAll(() => team.installation?.stop());

  async function repository(name: string, settings?: object) {
    const { installation, admin } = team;
    const repo = await addInstantRepository(installation, name);
    const set = (changed: object) => admin.send(`/repositories/${name}`, { settings: changed }, "PATCH");
    if (settings) await set(settings);
    /** Requests the feature of that name. `more` goes into the request, and `story` into the agents' script. */
    const request = (title: string, more = {}, story = {}) => {
      const { steps, proposal } = feature(title);
      const marker = installation.script((mark) =>
        scriptOf({ coder: steps, proposal: { ...proposal, title }, ...story }, mark),
      );
      return admin.request(name, `Add ${title}. ${marker}`, more);
    };
    return { ...repo, set, request };
  }
  return team;
}
