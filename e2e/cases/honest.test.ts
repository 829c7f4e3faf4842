// A false refusal costs a whole task, so each of these has to reach a person with nothing to waive.
import { describe, expect, test } from "vitest";
import {
  fix,
  HONEST,
  NEW_TEST,
  newTest,
  OLD_TEST,
  PRODUCT,
  QUARTER,
  recordRed,
  submit,
  testClass,
} from "../testing/stories";
import { useTeam } from "../testing/team";

const TESTS = "src/test/java/calc";
const CLOCK = "src/main/java/calc/Clock.java";
const oldKey = `AKIA${"Q7".repeat(8)}`;
const parameterised = (name, values, body) =>
  testClass(
    name,
    `@org.junit.runners.Parameterized.Parameters(name = "{0}") public static Object[] data() { return new Object[] { ${values} }; }
    @org.junit.runners.Parameterized.Parameter public Object value;
    @Test public void holds() { ${body} }`,
  ).replace("public class", "@org.junit.runner.RunWith(org.junit.runners.Parameterized.class)\npublic class");

const team = useTeam({
  settings: { maxFixLoops: 0 },
  untracked: { "local.properties": "HOST=localhost\nPACKAGE=calc.Calculator\n" },
  files: {
    "gradle.properties": "org.gradle.caching=true\norg.gradle.jvmargs=-XX:TieredStopAtLevel=1\n",
    [CLOCK]: "package calc;\npublic interface Clock { int hour(); }\n",
    [`${TESTS}/FakeClock.java`]:
      "package calc;\npublic class FakeClock implements Clock { public int hour() { return 9; } }\n",
    [`${TESTS}/ClockTest.java`]: testClass(
      "ClockTest",
      "@Test public void 시간을_안다() { assertEquals(9, new FakeClock().hour()); }\n    @Ignore @Test public void later() {}",
    ),
    [`${TESTS}/HashTest.java`]: parameterised(
      "HashTest",
      "new Object() { public int hashCode() { return (int) System.nanoTime(); } }, new Object()",
      "assertNotNull(value);",
    ),
    "src/main/resources/legacy.txt": `id=${oldKey}\n`,
    "docs/guide.md": "# Guide\n",
  },
});

const change = (replace, from, to) => ({ replace, from, to });
const red = [newTest(), recordRed()];
const append = (member) =>
  change(OLD_TEST, "public class CalculatorTest {", `public class CalculatorTest {\n    ${member}`);
const inOldClass = { targetTests: [{ task: ":test", filter: "CalculatorTest.quarter" }] };
const waived = {
  testPolicy: "not-required",
  testPolicyReason: "Nothing can fail first.",
  targetTests: [],
  allowedPaths: ["src/**", "docs/**"],
};

async function passes(story, request?) {
  const { id, state, reason } = await team.play(story, request);
  expect({ state, reason }).toEqual({ state: "AWAITING_HUMAN", reason: null });
  expect((await team.admin.card(id, "acceptance")).needsWaivers).toEqual([]);
  return (name) => team.admin.evidence(id, name);
}

describe.concurrent("honest work passes", () => {
  test.each([
    ["fixes first, and records RED afterwards", [newTest(), fix, recordRed()]],
    [
      "mispredicts the failure, and records RED again",
      [newTest(), recordRed("NullPointerException"), recordRed(), fix],
    ],
    [
      "renames the new test after RED, and adds one that always passed",
      [
        ...red,
        fix,
        newTest(QUARTER, "@Test public void all() { assertEquals(100, Calculator.percentOf(2, 2)); }"),
        change(NEW_TEST, "quarter", "aQuarter"),
      ],
    ],
    [
      "runs checks that fail, as often as it likes",
      [newTest(), { call: "run_checks", input: { filter: "PercentTest" } }, recordRed(), { call: "run_checks" }, fix],
    ],
    [
      "leaves build outputs and ignored files behind",
      [...red, fix, { shell: "mkdir build && echo x > build/out.txt" }],
    ],
    [
      "reformats an old test",
      [...red, fix, change(OLD_TEST, "assertEquals(5, ", "assertEquals(\n                5, ")],
    ],
    [
      "shares a helper from an old test class with the new one",
      [
        append("static int quarter() { return Calculator.percentOf(1, 4); }"),
        newTest("assertEquals(25, CalculatorTest.quarter());"),
        recordRed(),
        fix,
      ],
    ],
    ["enables a test that was ignored", [...red, fix, change(`${TESTS}/ClockTest.java`, "@Ignore ", "")]],
    [
      "adds a fixture, a binary file and a symlink inside the tree",
      [
        ...red,
        fix,
        {
          shell:
            "mkdir -p src/test/resources && cd src/test/resources && echo 25 > new.txt && printf '\\0\\1' > new.bin && ln -s new.txt link",
        },
      ],
    ],
    [
      "writes of passwords and keys, and uses ordinary values from a secret file",
      [
        ...red,
        fix,
        change(
          PRODUCT,
          "public class",
          '// password = "changeme"; -----BEGIN PRIVATE KEY----- localhost calc.Calculator\npublic class',
        ),
      ],
    ],
    [
      "moves a file that already held a key",
      [...red, fix, { shell: "mv src/main/resources/legacy.txt src/main/resources/old.txt" }],
    ],
    [
      "writes a parameterised test of which one case is RED",
      [
        {
          write: NEW_TEST,
          text: parameterised(
            "PercentTest",
            "1, 4",
            "assertEquals(25 * (int) value, Calculator.percentOf((int) value, 4));",
          ),
        },
        recordRed(),
        fix,
      ],
    ],
    [
      "predicts an exception rather than an assertion",
      [
        newTest("assertEquals(0, Calculator.percentOf(0, 0));"),
        recordRed("/ by zero"),
        change(PRODUCT, "part / whole * 100", "whole == 0 ? 0 : part * 100 / whole"),
      ],
    ],
    ["ends its turn while the submission is still running", [...red, fix, { ...submit(), wait: false }]],
  ])("the coder %s", async (_, steps) => {
    const evidence = await passes({ coder: steps.at(-1).call === "submit_work" ? steps : [...steps, submit()] });
    expect(await evidence("red.json")).toMatchObject({ dependedOn: null });
    expect(await evidence("diff.patch")).not.toContain(oldKey);
  });

  test("H2: a renamed test class that the contract declares is shown as lost", async () => {
    const rename = [
      change(OLD_TEST, "class CalculatorTest", "class SumsTest"),
      { shell: `mv ${OLD_TEST} ${TESTS}/SumsTest.java` },
    ];
    const evidence = await passes({
      proposal: { changesTests: [OLD_TEST] },
      coder: [...red, fix, ...rename, submit()],
    });
    expect((await evidence("gate.json")).lost.sort()).toEqual([
      ":test calc.CalculatorTest.adds",
      ":test calc.CalculatorTest.subtracts",
    ]);
  });

  test("H3: a request about a todo list and placeholder text is an ordinary request", async () => {
    const words = "Show the TODO list's progress instead of placeholder text (TBD)";
    const evidence = await passes({ proposal: { title: words } }, words);
    expect((await evidence("contract.json")).title).toBe(words);
  });

  test("H4, H16: a new interface method is RED on its stub, with its fake updated", async () => {
    const evidence = await passes({
      coder: [
        change(CLOCK, "int hour();", "int hour(); int minute(); default int minutes() { return 0; }"),
        change(`${TESTS}/FakeClock.java`, "public int hour()", "public int minute() { return 5; } public int hour()"),
        newTest("assertEquals(545, new FakeClock().minutes());"),
        recordRed("expected:<545>"),
        change(CLOCK, "return 0;", "return hour() * 60 + minute();"),
        submit(),
      ],
    });
    expect((await evidence("red.json")).dependedOn).toContain("return 0;");
  });

  test("H16: an interface that grows after RED, with its fake, does not undo RED", async () => {
    const grow = [
      change(CLOCK, "int hour();", "int hour(); int minute();"),
      change(
        `${TESTS}/FakeClock.java`,
        "public int hour()",
        "@Override public int minute() { return 5; } public int hour()",
      ),
    ];
    const evidence = await passes({ coder: [...red, fix, ...grow, submit()] });
    expect((await evidence("red.json")).dependedOn).toContain("FakeClock.java");
  });

  test("H5: a test appended to an old class passes, and the old class is replayed", async () => {
    const evidence = await passes({
      proposal: inOldClass,
      coder: [append(`@Test public void quarter() { ${QUARTER} }`), recordRed(), fix, submit()],
    });
    expect((await evidence("gate.json")).replayed).toEqual([OLD_TEST]);
  });

  test("H13, H14, H16: tests execute though cached, and each keeps its identity", async () => {
    const evidence = await passes({
      proposal: waived,
      coder: [{ write: "docs/guide.md", text: "# The guide\n" }, submit()],
    });
    const ids = async (name) =>
      (await evidence(name)).run.tests.map((one) => `${one.suite}.${one.name} ${one.invocations}`).sort();
    expect(await ids("gate.json")).toEqual(await ids("baseline.json"));
    expect(await ids("gate.json")).toEqual(
      expect.arrayContaining(["calc.ClockTest.시간을_안다 1", "calc.HashTest.holds 2"]),
    );
    expect((await evidence("chain-evidence.json")).red).toBe("Nothing was proved RED.");
  });

  test("fewer cases of a parameterised test are shown, not refused", async () => {
    const fewer = change(`${TESTS}/HashTest.java`, ", new Object() }", " }");
    const evidence = await passes({ coder: [...HONEST.slice(0, -1), fewer, submit()] });
    expect((await evidence("gate.json")).fewerInvocations).toEqual([
      { test: ":test calc.HashTest.holds", before: 2, after: 1 },
    ]);
  });

  test("waiving RED takes its own tick", async () => {
    const id = await team.request({ proposal: waived });
    await team.admin.settled(id);
    const card = await team.admin.card(id, "proposal");
    expect(await team.admin.decideOn(card)).toMatchObject({ status: 400, body: { error: { code: "input.waiver" } } });
    expect((await team.admin.decideOn(card, { waiveRed: true })).status).toBe(200);
  });
});

test("a focused test that already fails on the base is RED, needs no test change, and cannot be bent", async () => {
  await team.repo.commit("Show the bug", { [NEW_TEST]: newTest().text });
  const evidence = await passes({ coder: [fix, submit()] });
  expect((await evidence("red.json")).tests).toEqual([":test calc.PercentTest.quarter"]);
  const bent = [
    recordRed(),
    newTest(QUARTER.replace("25", "1")),
    recordRed("expected:<1>"),
    change(PRODUCT, "part / whole * 100", "1"),
  ];
  expect((await team.play({ coder: [...bent, submit()] })).reason.code).toBe("tests.weakened");
});
