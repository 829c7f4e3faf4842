import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { signStatement } from "@/lib/attest/envelope";
import { APPROVER, KEY, statement } from "@/lib/attest/testing/statements";
import { landingMessage } from "@/lib/domain/approvals/commit-message";
import { diffIn } from "@/workers/git/diff";
import { addNote } from "@/workers/git/notes";
import { inCheckout } from "@/workers/git/places";
import { gitIn, scratchHome, write } from "@/workers/git/testing/repository";
import { withClone } from "../clone";
import { verifyRange } from "../verify";

/** A repository with one commit, tagged `start`, in which tasks land with their records. */
export function landings(...initOptions: string[]) {
  const home = scratchHome();
  const source = join(home, "source");
  write(home, { ".gitconfig": "[user]\nname = Owner\nemail = owner@example.com\n" });
  execFileSync("git", ["init", "--quiet", "--initial-branch=main", ...initOptions, source]);
  const git = (...args: string[]) => gitIn(source, ...args);

  function commit(files: Record<string, string>, message = "By a person") {
    write(source, files);
    git("add", "--all");
    git("commit", "--allow-empty", "--message", message);
    return git("rev-parse", "HEAD");
  }

  async function land(taskId: string, files: Record<string, string> = { [`${taskId}.txt`]: "done\n" }) {
    write(source, files);
    git("add", "--all");
    const tree = git("write-tree");
    const { diffSha } = await diffIn(inCheckout(source), "HEAD", tree);
    const task = { id: taskId, title: "Fix it", acceptances: [{ by: APPROVER }] };
    const id = commit({}, landingMessage(task, diffSha));
    await addNote(
      inCheckout(source),
      id,
      signStatement(statement({ commit: id, tree, taskId, diffSha }), KEY.privateKey),
    );
    return id;
  }

  /** Each commit's status, or for one that failed, why. */
  async function verify(range = "start..HEAD", { repo = source, ...rules } = {}) {
    const { findings } = await withClone(repo, (clone) =>
      verifyRange(clone, range, { keys: [KEY.publicKey], ...rules }),
    );
    return findings.map(({ status, flaw }) => flaw ?? status);
  }

  commit({ "a.txt": "a\n" });
  git("tag", "start");
  return { home, source, git, commit, land, verify };
}
