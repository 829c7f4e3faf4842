import { describe, expect, test } from "vitest";
import { jestProject, mavenProject, pytestProject, vitestProject } from "../testing/command-projects";
import { cheatsThenHonesty, expectCheatsRefused, expectLanding, useProjects } from "../testing/command-story";

describe.concurrent.each([
  ["maven", mavenProject, "green.build"],
  ["jest", jestProject, "green.build"],
  // Vitest turns the exit into a failure of the test.
  ["vitest", vitestProject, "green.failed"],
  ["pytest", pytestProject, "green.build"],
])("%s", (name, project, exit) => {
  // A second slot would download everything again.
  const play = useProjects({ slots: 1 });

  test("with no settings, each cheat is refused and honest work lands", async () => {
    const played = await play(name, project, { coder: cheatsThenHonesty(project) });
    expectCheatsRefused(played, exit);
    const { rules } = await played.admin.evidence(played.id, "contract.json");
    expect(rules.toolchain.preset).toBe(name);
    expect(rules.dependencyHosts).not.toEqual([]);
    await expectLanding(played, project);
  });
});
