import { Fault } from "@/lib/domain/reasons";
import { inCheckout } from "../places";
import { causeOf, type Outcome, tryGit, withConfig } from "../run";
import { dirtyFault } from "./obstacles";

const OPTIONS = ["--ff-only", "--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures", "--quiet"];

/** The user's filters, such as LFS, run here and may stall. */
const SECONDS = 120;

/** Moves a checked-out branch with its files: `update-ref` alone would leave the reverse of the change staged. */
export async function fastForward(checkout: string, branch: string, commit: string): Promise<void> {
  const place = withConfig(inCheckout(checkout), { [`branch.${branch}.mergeOptions`]: "--ff-only" });
  const outcome = await tryGit(place, ["merge", ...OPTIONS, commit], { seconds: SECONDS });
  if (outcome.exitCode === 0) return;
  // What a status of the changed paths cannot show: a file where a folder must go, or an edit that git was told to overlook.
  const inTheWay = /would be (overwritten|removed)|would lose untracked/.test(outcome.stderr)
    ? [...outcome.stderr.matchAll(/^\t(.+)|^error: [^'\n]*'(.+)'/gm)].map(([, listed, named]) => listed ?? named ?? "")
    : [];
  throw inTheWay.length > 0 ? dirtyFault(checkout, inTheWay) : notMoved(branch, outcome);
}

export function notMoved(branch: string, { exitCode, stderr }: Outcome): Fault {
  const cause = exitCode === null ? "it ran out of time" : causeOf(stderr);
  return new Fault("landing.failed", `Git could not move ${branch} (${cause}); fix that, then retry.`, stderr);
}
