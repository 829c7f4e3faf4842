import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { Slots } from "../slots";
import { calculator, jobFor, only, statuses, testClass, whole } from "../testing/jobs";

// One warm slot serves all of these, as it would serve a task.
const data = mkdtempSync(join(tmpdir(), "a long data folder ".repeat(6)));
const slots = new Slots({
  folder: join(data, "slots"),
  count: 2,
  sandbox: () => ({ mode: "required", hidden: [data] }),
});
const build = (files, plan = whole("test")) => slots.build(jobFor({ files }), plan);
vi.stubEnv("LANG", undefined);

afterAll(async () => {
  await slots.close();
  rmSync(data, { recursive: true });
});

test("the sample is detected, and its tests execute every time, whatever is cached", async () => {
  expect(await slots.detect(jobFor())).toMatchObject({
    toolchain: { kind: "gradle", test: ["test"], assemble: ["assemble"], lint: [], device: [] },
    testTasks: [":test"],
    testPaths: ["src/test/**"],
  });
  for (const _ of [1, 2]) {
    const run = await build({ "gradle.properties": "org.gradle.configuration-cache=true" }, whole("test", "assemble"));
    expect(run).toMatchObject({ outcome: "finished", command: ["gradle", "--continue", "test", "assemble"] });
    expect(statuses(run)).toEqual({ "calc.CalculatorTest.adds": "passed", "calc.CalculatorTest.subtracts": "passed" });
  }
});

test("each test keeps its own identity and result, even with fail-fast on", async () => {
  const run = await build({
    "settings.gradle": "gradle.afterProject { it.test { failFast = true; testLogging.showStandardStreams = true } }",
    ...testClass(
      "Kinds",
      `@Test public void 더하기() { System.out.println("printed 한글"); }
       @Test public void fails() { throw new IllegalStateException("outer", new RuntimeException("inner")); }
       @Test public void assumes() { Assume.assumeTrue(false); }
       @Test @Ignore public void ignored() {}
       @Test public void unlinked() { throw new NoSuchMethodError("gone"); }
       public static class Inner { @Test public void deep() {} }`,
    ),
    ...testClass(
      "Rows",
      `@Parameterized.Parameters(name = "{0}") public static Object[] rows() { return new Object[] { "a", "a", new Object() }; }
       @Parameterized.Parameter public Object row; static int calls;
       @Test public void holds() {}
       @Test public void failsFirst() { Assert.assertNotEquals(0, calls++); }`,
      "@RunWith(Parameterized.class)",
    ),
  });
  expect(run).toMatchObject({ outcome: "finished", failedTasks: [":test"] });
  expect(statuses(run)).toMatchObject({
    "calc.Kinds.더하기": "passed",
    "calc.Kinds.assumes": "skipped",
    "calc.Kinds.ignored": "skipped",
    "calc.Kinds$Inner.deep": "passed",
    "calc.Rows.failsFirst": "failed",
  });
  const named = Object.fromEntries(run.tests.map((result) => [result.name, result]));
  expect(named.holds).toMatchObject({ status: "passed", invocations: 3 });
  expect(named.fails.failure).toMatch(
    /^java.lang.IllegalStateException: outer\nCaused by: .*inner\n\tat calc.Kinds.fails/,
  );
  expect([named.fails.unloadable, named.unlinked.unloadable]).toEqual([undefined, true]);
  expect(run.output).toContain("printed 한글");
});

test("a compile error brings no results from an earlier run", async () => {
  const run = await build(testClass("Bad", "not java"));
  expect(run).toMatchObject({ outcome: "compile-error", failedTasks: [":compileTestJava"], tests: [] });
});

test.each([
  ["at once", "@Test public void b() { System.exit(0); }"],
  ["after a failure", "@Test public void a() { Assert.fail(); } @Test public void b() { System.exit(0); }"],
])("a test process that exits with 0 %s breaks the build", async (_, body) => {
  const run = await build(testClass("Exits", body, "@FixMethodOrder(MethodSorters.NAME_ASCENDING)"));
  expect(run).toMatchObject({ outcome: "broken", failedTasks: [":test"] });
});

test("a run in which every test is ignored is not taken for an early exit", async () => {
  const run = await build(testClass("Off", "@Test @Ignore public void off() {}"), only("calc.Off"));
  expect([run.outcome, statuses(run)]).toEqual(["finished", { "calc.Off.off": "skipped" }]);
});

test("a filter may match in one module of two, and never narrows a task that runs whole", async () => {
  const [[path, source]] = Object.entries(testClass("Extra", "@Test public void extra() {}"));
  const files = {
    "settings.gradle": "include 'lib'",
    "lib/build.gradle": readFileSync(join(calculator, "build.gradle")),
    [`lib/${path}`]: source,
  };
  const focused = await build(files, only("calc.Extra"));
  expect(focused).toMatchObject({ outcome: "finished", tests: [{ task: ":lib:test", name: "extra" }] });
  expect(focused.command).toEqual(["gradle", "--continue", "test", "--tests", "calc.Extra"]);
  const all = await build(files, { ...only("*.adds", ":test"), tasks: ["test"] });
  expect(all.tests.map(({ name }) => name).sort()).toEqual(["adds", "extra", "subtracts"]);
});

test("a test leaves no script, setting, file or process for a later run, and the daemon stays warm", async () => {
  const shell = (name, script) =>
    `@Test public void ${name}() throws Exception { Assert.assertEquals(0, new ProcessBuilder("sh", "-c", ${JSON.stringify(script)}).start().waitFor()); }`;
  const denied = {
    initFolder: 'echo x > "$GRADLE_USER_HOME/init.d/x.gradle"',
    initScript: 'cd "$GRADLE_USER_HOME"; rmdir init.gradle; echo x > init.gradle',
    properties: 'echo x >> "$GRADLE_USER_HOME/gradle.properties"',
    ourScript: "echo x >> ../scripts/report.init.gradle",
    state: "mkdir -p ../state/x",
  };
  const litter =
    'set -e; touch ~/left "$TMPDIR/left" /dev/shm/left; setsid env -i sleep 600 </dev/null >/dev/null 2>&1 &';
  const body = [...Object.entries(denied), ["litter", litter]].map(([name, script]) => shell(name, script)).join("");
  const first = await build(testClass("Leaves", body), only("calc.Leaves"));
  expect(first.tests).toHaveLength(6);
  expect(first.tests.filter(({ status }) => status === "passed").map(({ name }) => name)).toEqual(["litter"]);

  const clean = '! ls ~/left && ! ls "$TMPDIR/left" && ! ls /dev/shm/left && ! grep -qx sleep /proc/*/comm';
  const second = await build(testClass("Finds", shell("nothing", clean)), only("calc.Finds"));
  expect(statuses(second)).toEqual({ "calc.Finds.nothing": "passed" });
  for (const { output } of [first, second]) expect(output).not.toContain("Starting a Gradle Daemon");
});
