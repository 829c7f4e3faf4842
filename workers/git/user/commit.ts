import { Fault } from "@/lib/domain/reasons";
import { deliverContents } from "../fill/new-contents";
import type { Mirror } from "../mirror";
import { inCheckout, inMirror } from "../places";
import { causeOf, git, gitBytes, gitFault, tryGit } from "../run";

interface Draft {
  parent: string;
  tree: string;
  message: string;
}

/** Long enough to type a passphrase or touch a key. */
const SIGNING_SECONDS = 60;

/** Writes a commit by the user into their repository. No ref moves. */
export async function writeCommit(mirror: Mirror, { parent, tree, message }: Draft, signed: boolean): Promise<string> {
  const place = inCheckout(mirror.source);
  const newObjects = { input: `${tree}\n^${parent}^{tree}\n` };
  const pack = await gitBytes(inMirror(mirror), ["pack-objects", "--revs", "--stdout", "-q", "--window=0"], newObjects);
  await Promise.all([git(place, ["unpack-objects", "-q"], { input: pack }), deliverContents(mirror, parent, tree)]);
  const args = ["commit-tree", signed ? "--gpg-sign" : "--no-gpg-sign", "-p", parent, tree];
  const outcome = await tryGit(place, args, { input: message, seconds: SIGNING_SECONDS });
  if (outcome.exitCode === 0) return outcome.stdout.toString().trim();
  await requireIdentity(mirror.source);
  if (!signed) throw gitFault(place, "commit-tree", outcome);
  const cause = outcome.exitCode === null ? `no answer in ${SIGNING_SECONDS} seconds` : causeOf(outcome.stderr);
  const fix = "unlock your signing key or switch commit.gpgSign off, then retry";
  throw new Fault("landing.signing", `The commit could not be signed (${cause}); ${fix}.`, outcome.stderr);
}

/** `commit-tree` does not read this setting by itself. */
export async function signsCommits(source: string): Promise<boolean> {
  return (await git(inCheckout(source), ["config", "--type=bool", "--default=false", "commit.gpgSign"])) === "true";
}

export async function requireIdentity(source: string): Promise<void> {
  const roles = ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"];
  const outcomes = await Promise.all(roles.map((role) => tryGit(inCheckout(source), ["var", role])));
  if (outcomes.every(({ exitCode }) => exitCode === 0)) return;
  const fix = `run "git config user.name NAME" and "git config user.email ADDRESS" there`;
  throw new Fault("setup.identity", `Git has no name and e-mail address to commit with in ${source}; ${fix}.`);
}
