import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../lib/config/package-root";
import { NEW_TEST, PRODUCT } from "../testing/stories";
import { useTeam } from "../testing/team";

const TIDY = `
def sources = fileTree("src") { include "**/*.java" }
tasks.register("tidy") { doLast { sources.each { it.text = "// Tidy.\\n" + it.text } } }
`;
const team = useTeam({
  files: { "build.gradle": readFileSync(join(packageRoot, "examples/calculator/build.gradle"), "utf8") + TIDY },
  settings: { toolchain: { kind: "gradle", test: ["test"], format: ["tidy"] } },
});

test("a Gradle task formats the coder's files, and no others, before RED and GREEN are proved", async () => {
  const { id, state, reason } = await team.play();
  expect(state, reason?.message).toBe("AWAITING_HUMAN");
  const [red, gate] = await Promise.all(["red.json", "gate.json"].map((name) => team.admin.evidence(id, name)));
  expect((await team.admin.decide(id, "acceptance")).state).toBe("COMPLETED");
  expect(await team.repo.git("grep", "-l", "// Tidy.", "main", "--", "src")).toBe(`main:${PRODUCT}\nmain:${NEW_TEST}`);
  expect(await team.repo.git("rev-parse", "main^{tree}")).toBe(gate.tree);
  // The first line of the file pushed the assertion down by one.
  expect(red.run.tests[0].failure).toContain("PercentTest.java:9");
});
