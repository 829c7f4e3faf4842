import { unconfigured } from "./places";
import { git } from "./run";

/** Makes what is in `folder` the one commit on `main` of a new repository that needs nothing from its user's settings. */
export async function createRepository(folder: string, identity: { name: string; email: string }): Promise<void> {
  const config = { "user.name": identity.name, "user.email": identity.email, "commit.gpgSign": "false" };
  const place = { ...unconfigured(folder), config };
  await git(place, ["init", "--initial-branch=main"]);
  for (const [key, value] of Object.entries(config)) await git(place, ["config", key, value]);
  await git(place, ["add", "--all"]);
  await git(place, ["commit", "--quiet", "--allow-empty", "--message=Start the project"]);
}
