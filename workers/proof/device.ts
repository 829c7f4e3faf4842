import { join } from "node:path";
import { execa } from "execa";
import type { BuildPlan, Run } from "@/lib/domain/proof/run";
import { Fault } from "@/lib/domain/reasons";
import type { Toolchain } from "@/lib/domain/toolchain";
import { inTurn } from "@/workers/runner/locks";

/** A build with device tests needs a device, and has it to itself. Any other just runs. */
export function onDevice(toolchain: Toolchain, plan: BuildPlan, run: () => Promise<Run>): Promise<Run> {
  if (!plan.tasks.some((task) => toolchain.device.includes(task))) return run();
  return inTurn("device", async () => {
    const sdk = process.env.ANDROID_HOME;
    const adb = sdk ? join(sdk, "platform-tools", "adb") : "adb";
    const { stdout } = await execa(adb, ["devices"], { reject: false, timeout: 20_000 });
    if (/\tdevice$/m.test(stdout)) return run();
    throw new Fault(
      "setup.device",
      "The contract asks for device tests, and adb lists no device; attach one or start an emulator, then retry.",
    );
  });
}
