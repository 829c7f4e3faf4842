import { existsSync } from "node:fs";
import { join } from "node:path";
import { denialOf } from "@/lib/domain/denied-hosts";
import { Fault } from "@/lib/domain/reasons";
import type { Detected } from "@/lib/domain/toolchain";
import { allowsHost, hostEntry } from "@/workers/sandbox/hosts";
import type { Bench } from "../driver";
import { writeInside } from "../files";
import { findSdk, noSdk } from "./android/sdk";
import { buildFolder } from "./folder";
import { scriptPath } from "./home";
import { type Invoked, invoke, readEvents } from "./invoke";
import { type Entry, entrySchema, unique } from "./layout/entries";
import { factsOf } from "./layout/facts";
import { describeLayout } from "./layout/layout";
import { dependencyCache } from "./user/downloads";
import { userInitScripts, withheldNote } from "./user/init-scripts";

const buildFiles = ["settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"];

export async function detect(bench: Bench): Promise<Detected> {
  const { job, place } = bench;
  const folder = await buildFolder(job, place.tree);
  if (!buildFiles.some((file) => existsSync(join(place.tree, folder, file)))) {
    const where = folder ? ` in ${folder}; correct toolchain.folder` : "; add a repository that Gradle builds";
    throw new Fault("setup.toolchain", `The target branch has no settings.gradle or build.gradle${where}.`);
  }
  await writeInside(place.home, "plan.json", JSON.stringify({ tasks: [], focused: [] }));
  const run = await invoke(bench, [
    ...["--init-script", scriptPath(place, "detect"), "--no-scan", "countersignDetect"],
    // As properties, which a Gradle that is too old for these features ignores.
    ...["configuration-cache", "unsafe.isolated-projects", "configureondemand", "parallel"].map(
      (name) => `-Dorg.gradle.${name}=false`,
    ),
  ]);
  if (run.code !== 0) throw notConfigured(run, bench.deadline.aborted);
  const entries = (await readEvents(join(place.home, "layout.jsonl"), entrySchema)).filter((entry) => !!entry);
  const described = describeLayout(place.tree, folder, entries);
  if (described.testTasks.length === 0) {
    throw new Fault(
      "setup.toolchain",
      "This Gradle build has no test task, so nothing could be proved; add one, then retry.",
      run.output,
    );
  }
  const initScripts = (await userInitScripts()).map((script) =>
    script.holdsSecret ? withheldNote(script) : script.path,
  );
  return {
    ...described,
    // The user's cache hides a download that a later build may have to make.
    dependencyHosts: unique([...run.reachedHosts, ...(dependencyCache() ? declaredHosts(entries) : [])]).sort(),
    facts: factsOf(entries, { folder, sdk: await findSdk(job.repository.path, folder), initScripts }),
  };
}

function notConfigured({ output, deniedHosts, typed }: Invoked, isLate: boolean): Fault {
  if (output.includes("SDK location not found")) return noSdk(output);
  const cause = `${isLate ? "ran out of time on" : "could not configure"} the target branch${denialOf(deniedHosts)}`;
  const fix = deniedHosts.length > 0 ? "allow what it needs" : `make \`${typed.join(" ")} help\` pass on a fresh clone`;
  return new Fault("setup.toolchain", `Gradle ${cause}; ${fix}, then retry.`, output);
}

/** Only those that detection could have reached: an admin must allow a bare address. */
function declaredHosts(entries: Entry[]): string[] {
  return entries
    .flatMap((entry) => (entry.kind === "repositories" ? entry.addresses : []))
    .filter((address) => /^https?:/.test(address) && URL.canParse(address))
    .map((address) => new URL(address))
    .filter(({ hostname }) => allowsHost(["*"], hostname, 443))
    .map(({ hostname, port }) => hostEntry(hostname, Number(port || 443)));
}
