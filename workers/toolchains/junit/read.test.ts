import fc from "fast-check";
import { expect, test } from "vitest";
import { testId } from "@/lib/domain/proof/run";
import { junitText } from "../command/reporters/junit-text";
import { groupCases } from "./group";
import { readJUnit } from "./read";

const suite = (inner, attributes = "") => `<testsuite name="a.B" ${attributes}>${inner}</testsuite>`;
const one = (inner, attributes = "") => suite(`<testcase classname="a.B" name="c" ${attributes}>${inner}</testcase>`);
const summary = (xml) =>
  groupCases(readJUnit(xml, "/slot")).map(
    (result) => `${testId(result)} ${result.unloadable ? "unloadable" : result.status} ${result.invocations}`,
  );

test.each([
  [one("<system-out><![CDATA[<failure/>]]></system-out><!-- <error/> -->"), "passed 1"],
  [one('<error type="java.lang.ArithmeticException"/>'), "failed 1"],
  [one("<skipped/><failure/>"), "failed 1"],
  [one("<x:Failure xmlns:x='x'/>"), "failed 1"],
  [one("", 'status="fail"'), "failed 1"],
  [one("", 'status="notrun"'), "skipped 0"],
  [one('<skipped type="pytest.xfail"/>'), "skipped 0"],
  [one("<flakyFailure/>"), "flaky 1"],
  [one("<failure/><rerunFailure/>"), "failed 1"],
  [one('<error message="failed on setup with &quot;OSError&quot;"/>'), "unloadable 1"],
  [one("<error>java.lang.NoSuchMethodError: a.C.d()</error>"), "unloadable 1"],
  [one("<failure>def test():\nE   ModuleNotFoundError: No module named 'x'</failure>"), "unloadable 1"],
])("%s is %s", (xml, result) => {
  expect(summary(xml)).toEqual([`a.B.c ${result}`]);
});

test("a method's invocations are one test, and titles that differ in brackets are two", () => {
  const cases = (classname, ...names) =>
    names.map((name) => `<testcase classname="${classname}" name="${name}"/>`).join("");
  expect(
    summary(
      suite(
        cases("a.B", "c(int)[1]", "c(int)[2]") + cases("t.m", "test_x[a (b)]") + cases("a.test.js", "f [1]", "f [2]"),
      ),
    ),
  ).toEqual(["a.B.c passed 2", "t.m.test_x passed 1", "a.test.js > f [1] passed 1", "a.test.js > f [2] passed 1"]);
});

test("in Node's own report, suites tell tests apart, and a file is no test", () => {
  const passing = (name) => `<testcase classname="test" name="${name}"/>`;
  const broken = '<testcase classname="test" name="/slot/b.js"><failure message="test failed"/></testcase>';
  const xml = `<testsuites>${suite(passing("x"))}${passing("x")}${passing("/slot/helper.js")}${broken}</testsuites>`;
  expect(summary(xml)).toEqual(["a.B > x passed 1", "x passed 1", "b.js unloadable 1"]);
});

test.each([
  ["<html></html>", "is not JUnit XML"],
  [one("") + one("<failure/>"), /well-formed|one root/],
  [suite('<testcase name="c"/>', 'failures="1"'), "counts failures"],
  [suite('<testcase name="c"/><testcase name="d"><skipped/></testcase>', 'errors="1"'), "counts failures"],
  [suite('<testcase time="0.1"/>'), "cut short"],
  [`${"<testsuite>".repeat(5000)}${"</testsuite>".repeat(5000)}`, "cannot be read"],
])("a report that cannot be trusted is refused (%#)", (xml, why) => {
  expect(() => readJUnit(xml)).toThrow(why);
});

test("an entity that a report declares is not expanded", () => {
  const xml = `<!DOCTYPE t [<!ENTITY a "boom">]>${one("<failure>&a; &amp;lt; &#233;&#x1F600;</failure>")}`;
  expect(readJUnit(xml)[0].failure).toBe("&a; &lt; é😀");
});

test("whatever our reporters write is read back, and no part of it is a report", () => {
  const title = fc.string({ unit: "grapheme" }).map((text) => `<${text}&`);
  const tests = fc.array(fc.record({ title, fails: fc.boolean() }), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(tests, fc.nat(), (written, cut) => {
      const xml = junitText(
        written.map(({ title, fails }) => ({
          file: "a.js",
          titles: [title],
          result: fails ? { tag: "failure", text: title } : undefined,
        })),
      );
      expect(readJUnit(xml).map(({ name, status }) => ({ title: name, fails: status === "failed" }))).toEqual(written);
      expect(() => readJUnit(xml.slice(0, cut % (xml.length - 1)))).toThrow();
    }),
    { seed: 1, numRuns: 200 },
  );
});
