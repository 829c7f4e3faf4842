// No Android SDK is involved: `adb` is a stand-in, and the device task is a plain task of the same shape.
import { chmodSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { packageRoot } from "../../lib/config/package-root";
import { writeFiles } from "../testing/installation";
import { PRODUCT, submit } from "../testing/stories";
import { useTeam } from "../testing/team";

const sdk = mkdtempSync(join(tmpdir(), "countersign-sdk-"));
afterAll(() => rmSync(sdk, { recursive: true }));

function attach(devices: string) {
  writeFiles(sdk, { "platform-tools/adb": `#!/bin/sh\nprintf 'List of devices attached\\n${devices}'\n` });
  chmodSync(join(sdk, "platform-tools", "adb"), 0o755);
}

const deviceTask = `tasks.register('connectedCheck') { doLast { def start = System.currentTimeMillis(); sleep 3000; println "on device $start \${System.currentTimeMillis()}" } }`;
const team = useTeam(
  {
    files: {
      "build.gradle": `${readFileSync(join(packageRoot, "examples/calculator/build.gradle"))}\n${deviceTask}\n`,
    },
    settings: { toolchain: { kind: "gradle", test: ["test"], device: ["connectedCheck"] } },
  },
  { env: { ANDROID_HOME: sdk } },
);

test("device tests stop a task while no device is attached, and then take turns on it", async () => {
  const story = {
    proposal: { testPolicy: "not-required", testPolicyReason: "Visual.", targetTests: [], deviceTestsRequired: true },
    coder: [{ repeat: true, steps: [{ shell: `echo >> ${PRODUCT}` }, submit()] }],
  };
  attach("emulator-5554\\toffline\\n");
  const stopped = await Promise.all([team.play(story), team.play(story)]);
  expect(stopped.map(({ reason }) => reason?.code)).toEqual(["setup.device", "setup.device"]);

  attach("emulator-5554\\tdevice\\n");
  const tasks = await Promise.all(stopped.map(({ id }) => team.admin.act(id, "retry")));
  expect(tasks.map(({ state }) => state)).toEqual(["AWAITING_HUMAN", "AWAITING_HUMAN"]);
  const gates = await Promise.all(tasks.map(({ id }) => team.admin.evidence(id, "gate.json")));
  const [first, second] = gates.map(({ run }) => /on device (\d+) (\d+)/.exec(run.output).slice(1).map(Number)).sort();
  expect(first[1]).toBeLessThanOrEqual(second[0]);
});
