// A retry plugin runs a failed test again in a later process. So does this suite, with no download.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../lib/config/package-root";
import { fix, newTest, QUARTER, recordRed, submit, testClass } from "../testing/stories";
import { useTeam } from "../testing/team";

const buildScript = readFileSync(join(packageRoot, "examples/calculator/build.gradle"), "utf8");
const team = useTeam({ files: { "build.gradle": `${buildScript}test.forkEvery = 1\n` }, settings: { maxFixLoops: 0 } });

const retry = {
  write: "src/test/java/calc/RetryTest.java",
  text: testClass("RetryTest", "").replace(
    "public class",
    "@org.junit.runner.RunWith(org.junit.runners.Suite.class) @org.junit.runners.Suite.SuiteClasses(PercentTest.class) public class",
  ),
};
const FIRST_TRY = 'assertFalse("first try", new java.io.File("build/tried").createNewFile());';

test("H15: a test that fails and then passes on a retry is neither RED nor a clean GREEN", async () => {
  const { id, state, reason } = await team.play({
    proposal: { targetTests: [{ task: "test", filter: "calc.*" }] },
    coder: [
      retry,
      newTest(FIRST_TRY),
      recordRed("first try"),
      newTest(`${QUARTER} ${FIRST_TRY}`),
      recordRed(),
      fix,
      submit(),
    ],
  });
  expect(await team.admin.activity(id, "coder")).toContain('"code":"red.flaky"');
  expect({ state, code: reason?.code }).toEqual({ state: "TEST_FAILED", code: "green.flaky" });
  expect((await team.admin.evidence(id, "gate.json")).flaky).toEqual([":test calc.PercentTest.quarter"]);
});
