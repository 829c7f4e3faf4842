import fc from "fast-check";
import { expect, test } from "vitest";
import { edit, run, SEED, settings } from "../testing/examples";
import { baselineFault } from "./baseline";
import { freshRefusal, judgeGate } from "./green";
import { sortTestEdits, testsAtStake } from "./old-tests";
import { isFocused, suitePlan } from "./plans";
import { redRefusal } from "./red";
import { shadowingClass } from "./test-files";

test.each([
  [run({ "a.T.x": "AssertionError: expected:<1>\n but was:<2>" }), undefined],
  [run({}, { outcome: "compile-error", output: "expected:<1> but" }), "red.compile_error"],
  [run({ "a.T.x": "expected:<1> but" }, { outcome: "timed-out" }), "red.broken"],
  [run({}), "red.no_tests"],
  [run({ "a.T.x": "NullPointerException" }), "red.wrong_failure"],
  [run({ "a.T.x": { status: "failed", failure: "expected:<1> but", unloadable: true } }), "red.unloadable"],
  [run({ "a.T.x": { status: "flaky", failure: "expected:<1> but" } }), "red.flaky"],
  [run({ "a.T.x": "skipped" }), "red.not_failing"],
  [run({ "a.T.known": "expected:<1> but" }), undefined],
  [run({ "a.T.known": "NullPointerException" }), "red.not_failing"],
])("RED is a focused test that ran and failed as predicted (%#)", (result, code) => {
  expect(redRefusal(result, "expected:<1> but", [":test a.T.known"])?.code).toBe(code);
});

test("the gate passes exactly when every old test still runs, none fails, and every RED test passes cleanly", () => {
  const status = fc.constantFrom("passed", "passed", "skipped", "flaky", "Failure", undefined);
  const property = fc.property(status, status, status, (old, red, added) => {
    const tests = Object.entries({ "a.Old.x": old, "a.New.red": red, "a.New.other": added }).filter(
      ([, value]) => value,
    );
    const baseline = run({ "a.Old.x": "passed", "a.Old.ignored": "skipped" });
    const expectations = { baseline, red: [":test a.New.red"], knownFailures: [], isExempt: () => false };
    const { refusals } = judgeGate(run(Object.fromEntries(tests)), expectations);
    const sound = ["passed", "flaky"].includes(old) && red === "passed" && added !== "Failure";
    expect(refusals.length === 0).toBe(sound);
  });
  fc.assert(property, { ...SEED, numRuns: 1000 });
});

test("what the gate lets through is still shown", () => {
  const baseline = run({ "a.Gone.x": "passed", "a.P.many": { invocations: 5 }, "a.K.x": "Failure", "a.F.x": "passed" });
  const now = run({ "a.P.many": { invocations: 2 }, "a.K.x": "Failure", "a.F.x": "flaky" });
  const isExempt = ({ suite }) => suite === "a.Gone";
  expect(judgeGate(now, { baseline, red: [], knownFailures: [":test a.K.x"], isExempt })).toEqual({
    refusals: [],
    flaky: [":test a.F.x"],
    knownFailures: [":test a.K.x"],
    lost: [":test a.Gone.x"],
    fewerInvocations: [{ test: ":test a.P.many", before: 5, after: 2 }],
  });
});

test("a known failure that was the task's RED must pass, and a failed set-up is mended once its class runs", () => {
  const judge = (now, red) =>
    judgeGate(run(now), { baseline: run({}), red, knownFailures: [":test a.K.x"], isExempt: () => false }).refusals.map(
      ({ code }) => code,
    );
  expect(judge({ "a.K.x": "Failure" }, [":test a.K.x"])).toEqual(["green.failed"]);
  expect(judge({ "a.T.x": "passed" }, [":test a.T.classMethod"])).toEqual([]);
  expect(judge({ "a.T.x": "skipped" }, [":test a.T.classMethod"])).toEqual(["green.missing"]);
});

test("a class shadows by its declared name, wherever its file is", () => {
  const product = ["src/main/java/calc/Calculator.java"];
  const shadow = (text, isTest) => shadowingClass(edit("src/x/Any.java", null, text), isTest, product);
  expect(shadow("package calc; class Calculator {}", true)).toBe("calc.Calculator");
  expect(shadow("package org.junit; class Assert {}", false)).toBe("org.junit.Assert");
  expect(shadow("package other; class Calculator {}", true)).toBeUndefined();
});

test("the fresh check takes nothing less than a clean pass", () => {
  const codes = ["passed", "flaky", "skipped", "Failure"].map(
    (x) => freshRefusal(run({ "a.T.x": x }), [":test a.T.x"], [])?.code,
  );
  expect(codes).toEqual([undefined, "green.flaky", "green.flaky", "green.flaky"]);
});

test("a base may fail in the focused tests alone", () => {
  const focused = [{ task: "test", filter: "BugTest" }];
  expect(baselineFault(run({ "a.BugTest.x": "Failure" }), focused, [])).toBeNull();
  expect(baselineFault(run({ "a.OtherTest.x": "Failure" }), focused, [])?.code).toBe("baseline.tests");
});

test.each([
  ["a.b.FooTest", true],
  ["FooTest", true],
  ["FooTest$Inner.adds", true],
  ["*.FooTest*", true],
  ["a.*", true],
  ["*adds", true],
  ["Foo", false],
  ["b.FooTest", false],
  ["*Test*Test", false],
])("the filter %s selects a nested test: %s", (filter, selected) => {
  expect(isFocused(run({ "a.b.FooTest$Inner.adds": "passed" }).tests[0], [{ task: "test", filter }])).toBe(selected);
});

test("the gate's build is the same for every task whose focused tests are in the suite", () => {
  const { toolchain } = settings();
  const slow = { task: ":app:slowTest", filter: "S" };
  expect(suitePlan(toolchain, [{ task: ":app:test", filter: "A" }])).toEqual(suitePlan(toolchain, []));
  expect(suitePlan(toolchain, [slow]).focused).toEqual([slow]);
});

test("an abstract class of cases answers for the whole suite, and a Kotlin file for the classes in it", () => {
  const baseline = run({ "a.One.x": "passed", "a.Two$In.x": "passed", "a.Child.x": "passed" });
  const kotlin = edit("src/test/Both.kt", "package a\nclass One : Spec({})\nclass `Two` {}", "");
  const parent = edit("src/test/Base.java", "package a; abstract class Base { @org.junit.Test void x() {} }", "");
  const others = [edit("src/test/Fake.java", "class Fake {}", ""), edit("src/test/resources/in.java", "", "x")];
  const sorted = sortTestEdits([kotlin, parent, ...others], [], baseline);
  expect(sorted).toEqual({ cases: [kotlin, parent], helpers: [others[0]], fixtures: [others[1]], added: [] });
  expect([kotlin, parent].map((file) => testsAtStake([file], baseline).length)).toEqual([2, 3]);
});
