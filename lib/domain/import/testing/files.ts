// Files in the formats of opencode-android-orchestrator.

export function config(more = {}) {
  return {
    schemaVersion: 6,
    enabled: true,
    maxFixLoops: 0,
    maxReviewCycles: 1,
    lintEnabled: false,
    commitPolicy: "autoCommit",
    gradleVerification: {
      fullUnitTestTasks: ["test"],
      focusedTestTasks: ["test"],
      assembleTasks: ["assemble"],
      lintTasks: ["lint"],
      deviceTestTasks: ["connectedTest"],
    },
    protectedPaths: ["tools/", "keys/*.pem"],
    ...more,
  };
}

export function contract(name: string, more = {}, schemaVersion = 3) {
  const id = `TASK-${name.toUpperCase()}`;
  const test = { target: 0, className: `calc.${name}Test`, name: "works" };
  const expectedFailure = { type: "java.lang.AssertionError", origin: "The class is not there yet" };
  const cases = [{ id: "NEW", criterion: 1, intent: "change", before: "fail", after: "pass", test, expectedFailure }];
  return {
    schemaVersion,
    id,
    title: `Add ${name}`,
    designApproved: true,
    planPath: `docs/plans/${id}.md`,
    maxFixLoops: 1,
    maxChangedFiles: 3,
    allowedPaths: ["src/main/**", "src/test/**"],
    forbiddenPaths: ["tools/**"],
    [schemaVersion === 1 ? "allowedSuperpowers" : "allowedWorkflowSkills"]: [],
    acceptanceCriteria: [`${name} works.`],
    nonGoals: ["Rounding stays as it is."],
    targetTests: [{ gradleTask: "test", filter: `calc.${name}Test` }],
    deviceTestsRequired: false,
    testPolicy: "required",
    ...(schemaVersion === 3 && { verification: { version: 1, maxPreparationFixes: 1, cases } }),
    ...more,
  };
}

/** A contract and its plan, by path. */
export function taskFiles(name: string, more = {}, plan = `# ${name}\n\nApproved by the maintainer.\n`) {
  const id = `TASK-${name.toUpperCase()}`;
  return { [`automation/tasks/${id}.json`]: JSON.stringify(contract(name, more)), [`docs/plans/${id}.md`]: plan };
}
