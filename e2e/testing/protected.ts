// Repositories whose main branch is protected on their remote, with builds that answer at once.
import { join } from "node:path";
import { GIT_PASSWORD, type StandIn } from "../../workers/forges/testing/stand-in";
import { bareRemote } from "../../workers/git/remote/testing/bare";
import type { Installation } from "./installation";
import { addInstantRepository, feature } from "./instant-build";
import type { Person } from "./person";
import { approvePlanning, scriptOf } from "./stories";

export const QUICK_POLLS = { remotes: { pollSeconds: 0.1 } };

/** Without `forge`, its remote is a plain bare repository. */
export async function addProtectedRepository(installation: Installation, admin: Person, name: string, forge?: StandIn) {
  const repo = await addInstantRepository(installation, name);
  const bare = forge?.bare ?? (await bareRemote(join(installation.root, `${name}.git`)));
  await bare.takeMainFrom(repo.path);
  await repo.git("remote", "add", "origin", forge?.remoteUrl ?? bare.path);
  await repo.git("config", "credential.helper", `!echo username=maintainer; echo password=${GIT_PASSWORD} #`);
  await admin.send(`/repositories/${name}`, { settings: { landing: "branch" } }, "PATCH");

  /** The marker that has the agents make the feature of that name. */
  function marker(title: string, terms = {}, first = []) {
    const { steps, proposal } = feature(title);
    return installation.script((mark) =>
      scriptOf({ coder: [...first, ...steps], proposal: { ...proposal, title, ...terms } }, mark),
    );
  }
  const request = (title: string, more = {}) => admin.request(name, `Add ${title}. ${marker(title)}`, more);
  async function accept(id: string) {
    await approvePlanning(admin, id);
    return admin.decide(id, "acceptance");
  }
  /** The task, once its publication has got somewhere or stopped. */
  const pushed = (id: string) =>
    admin.until(id, ({ publication, reason }) => reason || publication.stage !== "publishing");
  async function publish(id: string) {
    await admin.decide(id, "publish");
    return pushed(id);
  }
  async function retry(id: string) {
    await admin.act(id, "retry");
    return pushed(id);
  }
  return { ...repo, bare, marker, request, accept, publish, retry };
}
