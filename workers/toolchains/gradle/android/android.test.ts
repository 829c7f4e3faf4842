import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { onDevice } from "@/workers/proof/device";
import { scratch } from "@/workers/sandbox/testing/scratch";
import { calculator, jobFor, only, openSlots, statuses, testClass, whole } from "../../testing/jobs";
import android from "../testing/android.gradle";
import { checkAndroidSdk } from "./sdk";

afterEach(() => vi.unstubAllEnvs());

const REPORT = `<?xml version='1.0' encoding='UTF-8' ?>
<testsuite name="app.ScreenTest" tests="3" failures="2" errors="0" skipped="0" time="1.5" hostname="localhost">
  <properties><property name="device" value="Pixel - 14" /></properties>
  <testcase name="opens" classname="app.ScreenTest" time="0.5" />
  <testcase name="closes" classname="app.ScreenTest" time="1.0"><failure>java.lang.AssertionError: still open
at app.ScreenTest.closes(ScreenTest.kt:9)</failure></testcase>
  <testcase name="folds" classname="app.ScreenTest" time="0.0"><failure>org.junit.AssumptionViolatedException: flat</failure></testcase>
</testsuite>`;

/** Stands where adb's server would, on a port of its own. */
async function serveAdb() {
  const server = createServer((socket) => socket.once("data", () => socket.end(REPORT))).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  vi.stubEnv("ANDROID_ADB_SERVER_PORT", String(server.address().port));
}

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [join(folder, path), text]));

test("a build in a subfolder, with flavours, included builds and device tests, is detected and run", async () => {
  const sdk = scratch({ "platform-tools/adb": "#!/bin/sh\nprintf 'List\\nemulator-5554\\tdevice\\n'" });
  const path = scratch({ "mobile/settings.gradle": "", "mobile/local.properties": `sdk.dir=${sdk}\nkey=secret` });
  const java = readFileSync(join(calculator, "build.gradle"), "utf8");
  const files = inFolder("mobile", {
    "gradle.properties": "org.gradle.configuration-cache=true\norg.gradle.jvmargs=-XX:TieredStopAtLevel=1",
    "settings.gradle": "include 'app', 'core'; includeBuild '../shared'; includeBuild 'tools'",
    "build.gradle": `buildscript { dependencies { classpath 'own:tools' } }
      println file('local.properties').text`,
    "tools/build.gradle": "plugins { id 'java' }; group = 'own'",
    "app/build.gradle": `${java}\n${android}`,
    "app/lint.xml": "",
    "core/build.gradle": java,
    "../shared/build.gradle": java,
    ...inFolder("app", testClass("App", "@Test public void runs() {}")),
    ...inFolder("core", testClass("Core", "@Test public void runs() {}")),
    ...inFolder(
      "../shared",
      testClass("Shared", "@Test public void runs() {} @Test public void fails() { Assert.fail(); }"),
    ),
  });
  const slots = openSlots();
  const job = jobFor({ base: null, files, repository: { id: "a", path } });
  const { toolchain, ...detected } = await slots.detect(job);
  expect(toolchain).toEqual({
    kind: "gradle",
    folder: "mobile",
    test: ["testDemoDebugUnitTest", ":core:test", ":shared:test"],
    assemble: ["assembleDemoDebug", ":core:assemble", ":shared:assemble"],
    lint: ["lintDemoDebug"],
    device: ["connectedDemoDebugAndroidTest"],
  });
  expect(detected).toMatchObject({
    testTasks: expect.arrayContaining([":app:testFullDebugUnitTest", ":shared:test"]),
    testPaths: [
      ...["androidTest", "test", "testDemo"].map((set) => `mobile/app/src/${set}/**`),
      ...["mobile/core/src/test/**", "shared/src/test/**"],
    ],
    buildLogicPaths: ["mobile/buildSrc/**", "mobile/gradle/**", "mobile/tools/**"],
    facts: { Modules: ":app, :core, :shared", Flavours: "demo, full", Languages: "Java", "Android SDK": sdk },
  });

  const build = (plan) => onDevice({ ...job, toolchain }, plan, (given) => slots.build(given, plan));
  const suite = await build(whole(...toolchain.test));
  expect(suite).toMatchObject({ outcome: "finished", failedTasks: [":shared:test"] });
  expect(suite.command.slice(0, 3)).toEqual(["gradle", "-p", "mobile"]);
  expect(suite.tests).toHaveLength(4);
  expect(suite.output).toContain(`\nsdk.dir=${sdk}\n\n`);
  expect(statuses(await build(only("*.runs", ":shared:test")))).toEqual({ "calc.Shared.runs": "passed" });

  await serveAdb();
  const unasked = await slots.build(job, whole(...toolchain.device));
  expect(unasked).toMatchObject({ outcome: "broken", tests: [] });
  const device = await build(whole(...toolchain.device));
  expect(device).toMatchObject({ outcome: "finished", failedTasks: [":app:connectedDemoDebugAndroidTest"] });
  expect(statuses(device)).toEqual({
    "app.ScreenTest.opens": "passed",
    "app.ScreenTest.closes": "failed",
    "app.ScreenTest.folds": "skipped",
  });
});

test("device tests do not start while adb lists no device", async () => {
  vi.stubEnv("ANDROID_HOME", scratch({ "platform-tools/adb": "#!/bin/sh\nprintf 'List\\nphone\\tunauthorized\\n'" }));
  const job = jobFor({ toolchain: { kind: "gradle", device: ["connected"] } });
  await expect(onDevice(job, whole("connected"), vi.fn())).rejects.toMatchObject({ code: "setup.device" });
});

test("the SDK comes from local.properties before ANDROID_HOME, and a missing or empty one is named", async () => {
  const sdk = scratch({ "안드로이드 sdk/platforms/android-35/x": "", "안드로이드 sdk/build-tools/35/x": "" });
  const checkout = scratch({
    "android/build.gradle": "",
    "android/local.properties": `\uFEFFsdk.dir = ${sdk}/안드로이드\\ sdk \r\n`,
  });
  for (const name of ["ANDROID_HOME", "ANDROID_SDK_ROOT"]) vi.stubEnv(name, undefined);
  await expect(checkAndroidSdk(scratch())).rejects.toThrow("none was found");
  vi.stubEnv("ANDROID_HOME", scratch());
  await expect(checkAndroidSdk(scratch())).rejects.toThrow("lacks a platform");
  expect(await checkAndroidSdk(checkout)).toBe(`${sdk}/안드로이드 sdk, with android-35`);
});
