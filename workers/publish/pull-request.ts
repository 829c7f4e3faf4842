import { publicUrl } from "@/lib/config/environment";
import type { GateReport, RedReport } from "@/lib/domain/evidence/reports";
import { describeChange } from "@/lib/domain/publication/description";
import { taskBranch } from "@/lib/domain/publication/publication";
import { redact } from "@/lib/domain/secrets/redact";
import { evidenceJson } from "@/lib/store/evidence";
import { published } from "@/lib/store/notifications";
import { missingToken } from "@/workers/forges/faults";
import { openForge, type Site } from "@/workers/forges/forge";
import { justOpened } from "@/workers/forges/observe";
import { inCheckout } from "@/workers/git/places";
import type { Remote } from "@/workers/git/remote/reach";
import { git, withConfig } from "@/workers/git/run";
import { implied, type Step } from "@/workers/steps/step";

/** Opens the pull request, unless the branch has one, and sets the commit's status. */
export async function openPullRequest(step: Step, site: Site, { source }: Remote): Promise<void> {
  if (!site.token) throw missingToken(site);
  const { task } = step;
  const [commit, branch] = [implied(task.commit, "commit"), taskBranch(task.id)];
  const origin = publicUrl() ?? (await published("dashboard-url"));
  const link = origin ? `${origin}/tasks/${task.id}` : undefined;
  const forge = await openForge(site);

  async function draft(): Promise<{ title: string; body: string }> {
    const place = withConfig(inCheckout(source), { "trailer.separators": ":" });
    const format = "--format=%s%x00%(trailers:key=Task,key=Diff-SHA,key=Approved-by)";
    const [subject = "", trailers = ""] = (
      await git(place, ["rev-list", "-1", "--no-commit-header", format, commit])
    ).split("\0");
    const [red, gate] = [
      await evidenceJson<RedReport>(task, "red.json"),
      await evidenceJson<GateReport>(task, "gate.json"),
    ];
    const body = await redact(describeChange(task, { red, gate, link, trailers }), step.secrets);
    return { title: [...subject].slice(0, 250).join(""), body };
  }

  const base = implied(task.base, "base").branch;
  const head = (await forge.find(branch)) ?? (await forge.open({ branch, base, ...(await draft()) }));
  await step.report({ type: "observe", pullRequest: justOpened(head) });
  const description = `Proved, reviewed and accepted as diff ${task.sealed?.diffSha.slice(0, 10)}`;
  await forge.vouch({ commit, branch, description, link });
}
