import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { dataDir } from "@/lib/config/environment";
import type { RunnerConfig } from "@/lib/config/runner";
import { countsOf, describeCounts } from "@/lib/domain/onboarding/trial";
import { baselineFault } from "@/lib/domain/proof/baseline";
import { suitePlan } from "@/lib/domain/proof/plans";
import { Fault } from "@/lib/domain/reasons";
import { redactAll } from "@/lib/domain/secrets/redact";
import { resolveSettings } from "@/lib/domain/settings";
import { openMirror } from "@/workers/git/mirror";
import { faultOf } from "@/workers/runner/faults";
import { knownSecrets } from "@/workers/runner/known-secrets";
import type { Sandbox } from "@/workers/sandbox/policy";
import { remove } from "@/workers/toolchains/files";
import { findJdk, findProgram } from "@/workers/toolchains/gradle/jdk";
import { Slots } from "@/workers/toolchains/slots";
import { detect, jobFor, type Located, type Workplace } from "./detect";
import type { Examination } from "./examination";
import { unadded } from "./repositories";
import { copySample } from "./sample";

/** Builds the repository's target branch, or else the sample, from nothing, with a mirror and a slot of its own. */
export async function examineBuild(
  exam: Examination,
  config: RunnerConfig,
  sandbox: Sandbox,
  subject: Located | undefined,
): Promise<void> {
  if (!subject && !(findJdk() && findProgram("gradle"))) {
    return exam.warn("Build", "None ran, since the sample needs a JDK and Gradle; run: countersign doctor PATH");
  }
  // In the data folder, where no other sandbox can read the source or the files that are copied in.
  const scratch = await mkdtemp(join(dataDir(), "doctor-"));
  const slots = new Slots({ folder: join(scratch, "slots"), count: 1, sandbox: () => sandbox });
  try {
    await exam.check("Build", async () => {
      const repository = subject ?? {
        ...unadded(await copySample(join(scratch, "sample"))),
        name: "the sample",
        overrides: { targetBranch: "main" },
      };
      const mirror = await openMirror(join(scratch, "mirror.git"), repository.path);
      return buildFresh(repository, { config, slots, mirror, onOutput() {}, signal: exam.signal }).catch(
        async (error) => {
          const { code, message, detail } = faultOf(error);
          const said = await redactAll({ message, detail }, await knownSecrets(config, repository));
          throw new Fault(code, said.message, said.detail);
        },
      );
    });
  } finally {
    await slots.close();
    await remove(scratch);
  }
}

async function buildFresh(repository: Located, place: Workplace): Promise<string> {
  // The local branch, since a fetch would compete with a worker's.
  const overrides = { ...repository.overrides, landing: "local" } as const;
  const detected = await detect({ ...repository, overrides, detected: null }, place);
  const { toolchain, dependencyHosts, knownFailures } = resolveSettings(overrides, detected);
  const job = { ...jobFor(repository, detected.tree, place), toolchain, hosts: dependencyHosts };
  const run = await place.slots.build(job, suitePlan(toolchain, []));
  const fault = baselineFault(run, [], knownFailures);
  if (fault) throw new Fault(fault.code, fault.message, run.output);
  return `${repository.name}: ${describeCounts(countsOf(run))}, in ${Math.ceil(run.durationMs / 1000)} s`;
}
