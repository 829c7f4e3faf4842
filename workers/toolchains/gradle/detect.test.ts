import { readdirSync, readFileSync, realpathSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import which from "which";
import { markedProcesses } from "@/workers/sandbox/processes";
import { scratch, serve } from "@/workers/sandbox/testing/scratch";
import { calculator, jobFor, openSlots, statuses, testClass, whole } from "../testing/jobs";
import { serveLibraries } from "./testing/libraries";

/** The Gradle on PATH, packed as the wrapper downloads it, and the wrapper's jar from inside it. */
function packGradle() {
  const home = join(realpathSync(which.sync("gradle")), "../..");
  const entries = ["", ...readdirSync(home, { recursive: true }).filter((path) => /^(bin|lib)\b/.test(path))].map(
    (path) =>
      statSync(join(home, path)).isFile()
        ? [join("gradle-x", path), readFileSync(join(home, path))]
        : [join("gradle-x", path, "/"), new Uint8Array()],
  );
  const [, carrier] = entries.find(([name]) => /gradle-wrapper-main-/.test(name));
  return { zip: zipSync(Object.fromEntries(entries), { level: 0 }), jar: unzipSync(carrier)["gradle-wrapper.jar"] };
}

test("detection learns the layout and every host, builds then reach those alone, and the user's downloads are reused", async () => {
  const gradle = packGradle();
  const downloads = [];
  const distribution = await serve(({ url }, response) => response.end(downloads.push(url) && gradle.zip));
  const requests = [];
  const storage = await serve(({ url }, response) => {
    requests.push(url);
    serveLibraries(url, response);
  });
  const repository = await serve(({ url }, response) =>
    response.writeHead(302, { location: `http://${storage}${url}` }).end(),
  );
  const stranger = await serve((_, response) => response.end());
  const script = (host, name) => `${readFileSync(join(calculator, "build.gradle"), "utf8")}
    apply plugin: 'java-test-fixtures'
    repositories { exclusiveContent {
      forRepository { maven { url = 'http://${host}'; allowInsecureProtocol = true } }
      filter { includeGroup 'g' } } }
    dependencies { testImplementation 'g:${name}:1' }
    sourceSets { slow { java.srcDir 'checks' } }
    tasks.register('slowCheck', Test) { testClassesDirs = sourceSets.slow.output.classesDirs }`;
  const files = {
    gradlew:
      '#!/bin/sh\nexec java $GRADLE_OPTS -cp gradle/wrapper/gradle-wrapper.jar org.gradle.wrapper.GradleWrapperMain "$@"',
    "gradle/wrapper/gradle-wrapper.jar": gradle.jar,
    "gradle/wrapper/gradle-wrapper.properties": `distributionUrl=http://${distribution}/gradle-x.zip`,
    "settings.gradle": "includeBuild 'logic'",
    "logic/build.gradle": "plugins { id 'java-gradle-plugin' }",
    "build.gradle": script(repository, "first"),
  };
  const folder = scratch();
  const slots = openSlots({ folder });
  const detected = await slots.detect(jobFor({ files }));
  expect(detected).toMatchObject({
    toolchain: { test: ["test"] },
    testTasks: [":slowCheck", ":test"],
    testPaths: ["checks/**", "src/slow/**", "src/test/**", "src/testFixtures/**"],
    buildLogicPaths: ["buildSrc/**", "logic/**"],
    dependencyHosts: expect.arrayContaining([distribution, repository, storage]),
  });

  const build = (more) =>
    slots.build(jobFor({ files: { ...files, ...more }, hosts: detected.dependencyHosts }), whole("test"));
  const allowed = await build({
    "build.gradle": script(repository, "second"),
    ...testClass(
      "Uses",
      `@Test public void dependency() { Assert.assertNotNull(getClass().getResource("/second.txt")); }
       @Test public void distribution() {
         Path dists = Paths.get(System.getenv("GRADLE_USER_HOME"), "wrapper/dists");
         Assert.assertTrue(Files.exists(dists) && !Files.isWritable(dists)); }`,
    ),
  });
  expect(statuses(allowed)).toMatchObject({ "calc.Uses.dependency": "passed", "calc.Uses.distribution": "passed" });
  expect(allowed.output).not.toContain("Starting a Gradle Daemon");
  const commandOf = ({ pid }) => readFileSync(`/proc/${pid}/cmdline`, "utf8");
  expect(markedProcesses(folder).map(commandOf)).toContainEqual(expect.stringMatching(/Client\.java.*wrapper\/dists/));
  expect(await build({ "build.gradle": script(stranger, "third") })).toMatchObject({
    outcome: "broken",
    deniedHosts: [stranger],
  });
  expect(downloads).toHaveLength(1);

  // What was downloaded so far becomes the user's own, and a new installation asks for none of it.
  const userHome = scratch();
  const kept = slots.folderOf("sample");
  await slots.close();
  renameSync(join(kept, "slot-1/gradle/caches"), join(userHome, "caches"));
  renameSync(join(kept, "wrappers", readdirSync(join(kept, "wrappers"))[0], "wrapper"), join(userHome, "wrapper"));
  vi.stubEnv("GRADLE_USER_HOME", userHome);
  onTestFinished(() => void vi.unstubAllEnvs());
  const listing = () =>
    readdirSync(userHome, { recursive: true }).map((path) => statSync(join(userHome, path)).mtimeMs);
  const [before, asked] = [listing(), requests.length];
  const again = await openSlots().detect(jobFor({ files }));
  expect([downloads.length, requests.length, listing()]).toEqual([1, asked, before]);
  expect(again.dependencyHosts).toContain(repository);
});

test("a build that cannot be configured is a fault, with its output", async () => {
  const files = { gradlew: "#!/bin/sh\necho no such plugin; exit 1" };
  await expect(openSlots().detect(jobFor({ files }))).rejects.toMatchObject({
    code: "setup.toolchain",
    detail: "no such plugin\n",
  });
});
