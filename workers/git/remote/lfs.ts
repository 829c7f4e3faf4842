import { existsSync } from "node:fs";
import { Fault } from "@/lib/domain/reasons";
import { oneLine } from "@/lib/domain/text";
import { objectPath } from "../fill/lfs";
import { lfsFolderOf, originAt } from "../fill/origin";
import { inCheckout } from "../places";
import { causeOf, git } from "../run";
import { remoteFault } from "./faults";
import { type Remote, reach } from "./reach";

/** Where the user has Git LFS content at all. What this fails to bring is named when the commit is checked out. */
export async function fetchContents(remote: Remote, commit: string): Promise<void> {
  if (existsSync(await storeOf(remote))) await reach(remote, ["lfs", "fetch", remote.name, commit]);
}

/** Uploads the content behind the pointers that the commit adds, which Git LFS leaves to a hook that does not run. */
export async function pushContents(remote: Remote, commit: string): Promise<void> {
  const store = await storeOf(remote);
  if (!existsSync(store)) return;
  const pointers = ["--patch", "--text", "--no-textconv", "--no-ext-diff", "-G^oid sha256:"];
  const patch = await git(inCheckout(remote.source), ["diff-tree", "-r", ...pointers, `${commit}^`, commit]);
  const named = new Set(patch.match(/(?<=^\+oid sha256:)[\da-f]{64}$/gm));
  const held = [...named].filter((sha) => existsSync(objectPath(store, sha)));
  if (held.length === 0) return;
  const outcome = await reach(remote, ["lfs", "push", "--object-id", remote.name, ...held]);
  if (outcome.exitCode === 0) return;
  if (outcome.exitCode === null) throw remoteFault(remote, outcome);
  const message = `The Git LFS content could not be uploaded (${oneLine(causeOf(outcome.stderr), 300)}); make "git lfs push" work, then retry.`;
  throw new Fault("landing.lfs", message, outcome.stderr);
}

async function storeOf({ source }: Remote): Promise<string> {
  return lfsFolderOf(await originAt(source));
}
