import { join } from "node:path";
import { execa } from "execa";
import type { BuildPlan, Run } from "@/lib/domain/proof/run";
import { Fault } from "@/lib/domain/reasons";
import { deviceTasks } from "@/lib/domain/toolchain";
import { inTurn } from "@/workers/runner/locks";
import { adbHost } from "@/workers/toolchains/gradle/android/adb";
import { findSdk } from "@/workers/toolchains/gradle/android/sdk";
import { buildFolder } from "@/workers/toolchains/gradle/folder";
import type { BuildJob } from "@/workers/toolchains/job";

/** A build with device tests needs a device, has it to itself, and alone may reach adb. Any other just runs. */
export function onDevice(job: BuildJob, plan: BuildPlan, run: (job: BuildJob) => Promise<Run>): Promise<Run> {
  if (!job.toolchain || !deviceTasks(job.toolchain).some((task) => plan.tasks.includes(task))) return run(job);
  return inTurn("device", async () => {
    const sdk = await findSdk(job.repository.path, await buildFolder(job, job.repository.path));
    // This also starts adb's server, which a sandboxed build could not.
    const adb = sdk ? join(sdk, "platform-tools", "adb") : "adb";
    const { stdout } = await execa(adb, ["devices"], { reject: false, timeout: 20_000 });
    if (/\tdevice$/m.test(stdout)) return run({ ...job, hosts: [...job.hosts, adbHost()] });
    throw new Fault(
      "setup.device",
      "The contract asks for device tests, and adb lists no device; attach one or start an emulator, then retry.",
    );
  });
}
