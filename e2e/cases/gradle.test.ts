import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "@/workers/sandbox/testing/scratch";
import { startInstallation, writeFiles } from "../testing/installation";
import { addInstantRepository, feature } from "../testing/instant-build";
import { approvePlanning, tell } from "../testing/stories";

test("H8: builds get the SDK's folder, a version and the chosen property, and none of it is in the diff", async () => {
  const [sdk, home] = [scratch(), scratch({ "gradle.properties": "mirrorKey=m1rror-k3y-value\n" })];
  const installation = await startInstallation({ env: { GRADLE_USER_HOME: home } });
  onTestFinished(() => installation.stop());
  const admin = await installation.person();
  const { path, git, commit } = await addInstantRepository(installation);
  const shows = 'cat local.properties "$GRADLE_USER_HOME/gradle.properties"; git describe || exit 2\n';
  await commit("Show what builds get", {
    gradlew: shows + readFileSync(join(path, "gradlew"), "utf8"),
    ".gitignore": "local.properties\n",
  });
  await git("tag", "v4.2");
  writeFiles(path, { "local.properties": `sdk.dir=${sdk}\nmapsKey=m4ps-k3y-value\n` });
  const settings = scratch({ file: JSON.stringify({ homeInputs: { gradleProperties: ["mirrorKey"] } }) });
  await installation.cli(["repo", "set", "instant", "--settings", join(settings, "file")]);

  const { proposal, steps } = feature("Sum");
  const id = await tell(installation, admin, "instant", { proposal, coder: steps });
  expect(await approvePlanning(admin, id)).toMatchObject({ state: "AWAITING_HUMAN" });
  const { output } = (await admin.evidence(id, "gate.json")).run;
  for (const line of [`sdk.dir=${sdk}\nmirrorKey=[redacted]\n`, "\nv4.2-1-g"]) expect(output).toContain(line);
  expect(await admin.activity(id)).not.toMatch(/mapsKey|k3y/);
  expect(await admin.evidence(id, "diff.patch")).not.toMatch(/local\.properties|sdk\.dir/);
});
