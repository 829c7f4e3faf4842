import type { Mirror } from "./mirror";
import { inMirror } from "./places";
import { fields, git, gitFault, tryGit, withConfig } from "./run";

const SETTINGS = {
  "user.name": "Countersign",
  "user.email": "countersign@localhost",
  // Else a new file conflicts just because the target moved its neighbours.
  "merge.directoryRenames": "false",
};

/**
 * Applies the task's own change to the tip. Both sides are merged as children of the base: with their real history,
 * a target that was rewound or rewritten would get the commits that it dropped back.
 */
export async function replayOnto(
  mirror: Mirror,
  { baseCommit, tree, tipCommit }: { baseCommit: string; tree: string; tipCommit: string },
): Promise<{ tree: string } | { conflicts: string[] }> {
  if (tipCommit === baseCommit) return { tree };
  const place = withConfig(inMirror(mirror), SETTINGS);
  const sides = await Promise.all(
    [`${tipCommit}^{tree}`, tree].map((side) => git(place, ["commit-tree", "-p", baseCommit, side])),
  );
  const outcome = await tryGit(place, ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ...sides]);
  const [merged, ...conflicts] = fields(outcome.stdout);
  if (merged === undefined) throw gitFault(place, "merge-tree", outcome);
  if (outcome.exitCode === 0) return { tree: merged };
  // Where a file meets a folder, git names the file PATH~COMMIT.
  const sideSuffix = new RegExp(`~(${sides.join("|")})$`);
  return { conflicts: [...new Set(conflicts.map((path) => path.replace(sideSuffix, "")))] };
}
