import { delimiter } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { jobFor, only, openSlots, statuses, whole } from "../testing/jobs";
import { installGradle } from "./testing/install-gradle";

vi.setConfig({ testTimeout: 900_000 });
afterEach(() => vi.unstubAllEnvs());

const QUICK_START = "org.gradle.jvmargs=-Xmx1g -XX:TieredStopAtLevel=1";

/** The same in Groovy and in Kotlin. */
const JUNIT_5 = `repositories { mavenCentral() }
dependencies {
  testImplementation("org.junit.jupiter:junit-jupiter:5.10.3")
  testImplementation("org.mockito:mockito-core:5.20.0")
  testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}`;

async function detected(files) {
  const slots = openSlots();
  const found = await slots.detect(jobFor({ base: null, files }));
  const build = (plan, more = {}) =>
    slots.build(jobFor({ base: null, files: { ...files, ...more }, hosts: found.dependencyHosts }), plan);
  return { found, build };
}

test.each(["7.4.2", "8.11.1"])(
  "Gradle %s runs JUnit 5 tests with Mockito, those of an included build too",
  async (version) => {
    vi.stubEnv("PATH", [await installGradle(version), process.env.PATH].join(delimiter));
    const script = `plugins { id 'java' }\n${JUNIT_5}\ntest { useJUnitPlatform() }`;
    const source = (name, body) =>
      `import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
     class ${name} { ${body} }`;
    const { found, build } = await detected({
      "settings.gradle": "includeBuild 'lib'",
      "gradle.properties": `${QUICK_START}\norg.gradle.caching=true`,
      "build.gradle": script,
      "lib/settings.gradle": "",
      "lib/build.gradle": script,
      "lib/src/test/java/Lib.java": source("Lib", "@Test void fails() { Assertions.fail(); }"),
      "src/test/java/Kinds.java": source(
        "Kinds",
        `@Test @DisplayName("Another name") void plain() {}
       @Test void mocks() { org.mockito.Mockito.mock(java.net.URL.class); }
       @ParameterizedTest @ValueSource(ints = { 1, 2 }) void rows(int row) {}
       @Nested class Inner { @Test void deep() {} }`,
      ),
    });
    expect(found).toMatchObject({
      toolchain: { test: ["test", ":lib:test"] },
      facts: { Gradle: expect.stringContaining(version) },
    });

    const suite = await build(whole(...found.toolchain.test));
    expect(suite).toMatchObject({ outcome: "finished", failedTasks: [":lib:test"] });
    expect(statuses(suite)).toEqual({
      "Kinds.plain": "passed",
      "Kinds.mocks": "passed",
      "Kinds.rows": "passed",
      "Kinds$Inner.deep": "passed",
      "Lib.fails": "failed",
    });
    expect(suite.output).not.toContain("Starting a Gradle Daemon");
    expect((await build(only("Kinds.rows"))).tests).toMatchObject([{ name: "rows", invocations: 2 }]);
    const exits = { "src/test/java/Exits.java": source("Exits", "@Test void exits() { System.exit(0); }") };
    expect((await build(whole("test"), exits)).outcome).toBe("broken");
  },
);

test("Kotlin tests in a Kotlin script's build keep their names, with no locale set", async () => {
  for (const name of ["LANG", "LC_ALL"]) vi.stubEnv(name, undefined);
  const { found, build } = await detected({
    "gradle.properties": QUICK_START,
    "settings.gradle.kts": "pluginManagement { repositories { mavenCentral() } }",
    "build.gradle.kts": `plugins { kotlin("jvm") version "2.2.21" }\n${JUNIT_5}\ntasks.test { useJUnitPlatform() }`,
    "src/test/kotlin/Names.kt": `import org.junit.jupiter.api.*
      import org.junit.jupiter.params.*
      import org.junit.jupiter.params.provider.*
      class Names {
        @Test fun \`더하기가 된다\`() { object : Runnable { override fun run() {} }.run() }
        @Test fun \`빼기가 된다\`() = Assertions.assertEquals("하나", "둘")
        @Test fun \`adds (small)\`() {}
        @Test fun \`adds (large)\`() {}
        @ParameterizedTest @ValueSource(strings = ["a", "b"]) fun \`每一行 holds\`(row: String) {}
        @Nested inner class \`when empty\` { @Test fun \`is zero\`() {} }
      }`,
  });
  expect(found).toMatchObject({ testPaths: ["src/test/**"], facts: { Languages: "Kotlin" } });

  expect(statuses(await build(whole("test")))).toEqual({
    "Names.더하기가 된다": "passed",
    "Names.빼기가 된다": "failed",
    "Names.adds (small)": "passed",
    "Names.adds (large)": "passed",
    "Names.每一行 holds": "passed",
    "Names$when empty.is zero": "passed",
  });
  const focused = await build(only("Names.빼기가 된다"));
  expect(focused.tests).toMatchObject([{ failure: expect.stringContaining("<하나> but was: <둘>") }]);
  expect((await build(whole("test"), { "src/test/kotlin/Bad.kt": "not kotlin" })).outcome).toBe("compile-error");
});
