import { diffIn } from "../diff";
import { inCheckout } from "../places";
import { git } from "../run";

interface Sought {
  /** The accepted commit. */
  commit: string;
  /** Its planning files. They are named after the task, so no other change adds them. */
  planning: { plan: string; contract: string };
}

/**
 * The commit that brought a task's change to the line of `tip`, whether by fast-forward, merge, squash or rebase.
 * Null while it is not there, and once it has been reverted.
 */
export async function findMerge(source: string, { commit, planning }: Sought, tip: string): Promise<string | null> {
  const place = inCheckout(source);
  const range = [tip, `^${commit}^`, "--", planning.contract];
  const touching = (await git(place, ["rev-list", "--first-parent", ...range])).split("\n").filter(Boolean);
  const [first, last] = [touching.at(-1), touching[0]];
  if (!first || !last) return null;
  const [accepted, arrived] = await Promise.all([
    diffIn(place, `${commit}^`, commit),
    diffIn(place, `${first}^`, last),
  ]);
  // Tidying the planning files away later undoes nothing, and they alone are not the change.
  const product = new Set(accepted.changes.map(({ path }) => path));
  for (const path of Object.values(planning)) product.delete(path);
  return arrived.changes.some(({ path }) => product.has(path)) ? first : null;
}
