import { existsSync } from "node:fs";
import { join } from "node:path";
import { Fault } from "@/lib/domain/reasons";
import type { Detected } from "@/lib/domain/toolchain";
import type { Bench } from "../driver";
import { writeInside } from "../files";
import { scriptPath } from "./home";
import { invoke, readEvents } from "./invoke";
import { describeLayout, layoutSchema } from "./layout";

const buildFiles = ["settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"];

export async function detect(bench: Bench): Promise<Detected> {
  const { place } = bench;
  if (!buildFiles.some((file) => existsSync(join(place.tree, file)))) {
    throw new Fault(
      "setup.toolchain",
      "The target branch has no settings.gradle or build.gradle at its root; add a repository that Gradle builds.",
    );
  }
  await writeInside(place.home, "plan.json", JSON.stringify({ tasks: [], focused: [] }));
  const { code, output, reachedHosts, deniedHosts, launcher } = await invoke(bench, [
    ...["--init-script", scriptPath(place, "detect"), "--no-scan", "countersignDetect"],
    // As properties, which a Gradle that is too old for these features ignores.
    ...["configuration-cache", "unsafe.isolated-projects", "configureondemand"].map(
      (name) => `-Dorg.gradle.${name}=false`,
    ),
  ]);
  if (code !== 0) {
    const fix =
      deniedHosts.length > 0
        ? `add ${deniedHosts.join(", ")} to dependencyHosts`
        : `make \`${launcher} help\` pass on a fresh clone`;
    const cause = bench.deadline.aborted ? "ran out of time on" : "could not configure";
    throw new Fault("setup.toolchain", `Gradle ${cause} the target branch; ${fix}, then retry.`, output);
  }
  const layout = await readEvents(join(place.home, "layout.jsonl"), layoutSchema);
  const described = describeLayout(
    place.tree,
    layout.filter((entry) => entry !== undefined),
  );
  if (described.testTasks.length === 0) {
    throw new Fault(
      "setup.toolchain",
      "This Gradle build has no test task, so nothing could be proved; add one, then retry.",
      output,
    );
  }
  return { ...described, dependencyHosts: [...new Set(reachedHosts)].sort() };
}
