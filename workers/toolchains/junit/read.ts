import { stripVTControlCharacters } from "node:util";
import { isFileSuite, type TestResult } from "@/lib/domain/proof/run";
import { badReport, type Element, rootOf } from "./xml";

/** One invocation of a test, or a failure that is reported in the shape of one. */
export interface JUnitCase extends Pick<TestResult, "suite" | "name" | "status" | "durationMs" | "failure"> {
  /** The test's own code never ran: its set-up failed, its whole file did not load, or its process died. */
  unrun?: "set-up" | "file" | "process";
}

/** Throws a Fault whose message follows the report's name. Paths under `folder` are made relative. */
export function readJUnit(xml: string, folder?: string): JUnitCase[] {
  const root = rootOf(xml);
  if (!/^testsuites?$/.test(root.tag)) throw badReport(`is not JUnit XML: it starts with <${root.tag}>`);
  const relative = (text: string): string =>
    folder ? text.replaceAll(`file://${folder}/`, "").replaceAll(`${folder}/`, "") : text;
  return casesIn(root, [], relative);
}

type Relative = (text: string) => string;

function casesIn(element: Element, outer: Element[], relative: Relative): JUnitCase[] {
  const suites = element.tag === "testsuite" ? [...outer, element] : outer;
  const inner = element.children.flatMap((child) => casesIn(child, suites, relative));
  // A suite whose own set-up failed may say so outside any test.
  const isCase = element.tag === "testcase" || element.children.some(isFailure);
  const cases = isCase ? [...caseOf(element, suites, relative), ...inner] : inner;
  const { name = element.tag, failures, errors } = element.attributes;
  if ([failures, errors].some((count) => Number(count) > 0) && !namesFailure(element)) {
    throw badReport(`counts failures in ${name}, but names no test that failed`);
  }
  return cases;
}

function namesFailure(element: Element): boolean {
  const isCase = element.tag === "testcase" && ["failed", "flaky"].includes(statusOf(element));
  return isCase || isFailure(element) || element.children.some(namesFailure);
}

function caseOf(element: Element, suites: Element[], relative: Relative): JUnitCase[] {
  const { suite, name } = identify(element, suites, relative);
  const status = statusOf(element);
  const durationMs = Math.round(secondsIn(element.attributes.time) * 1000);
  // Some runners report a file in place of its tests: when it did not load, and when it has none.
  const isFile = isFileSuite(name) && (name === suite || isAbsolute(element, relative));
  if (status === "passed" && !name) throw badReport("holds a test with no name, so the run was cut short");
  if (status !== "failed") return isFile || !name ? [] : [{ suite, name, status, durationMs }];
  const texts = element.children.filter(isFailure).map(describe);
  const failure = relative(stripVTControlCharacters(texts.join("\n\n") || "Failed.")).slice(0, 10_000);
  const unrun = whyUnrun(failure, name, isFile);
  return [{ suite, name: name || "initializationError", status, durationMs, failure, ...(unrun && { unrun }) }];
}

function identify(element: Element, suites: Element[], relative: Relative): Pick<JUnitCase, "suite" | "name"> {
  const { classname = "", name = "", file = suites.at(-1)?.attributes.file ?? "" } = element.attributes;
  const names = suites.map(({ attributes }) => attributes.name ?? "");
  const script = /\.[cm]?[jt]sx?$/.test(file) ? relative(file) : "";
  if (element.tag !== "testcase") return { suite: relative(name), name: "" };
  // Node's own reporter calls every class "test", and tells tests apart only by the suites around them.
  if (classname === "test") return { suite: script, name: relative([...names, name].join(" > ")) };
  return { suite: script || relative(classname || (names.at(-1) ?? "")), name: relative(name) };
}

function isAbsolute({ attributes: { name = "" } }: Element, relative: Relative): boolean {
  return name.startsWith("/") && relative(name) !== name;
}

function statusOf({ attributes, children }: Element): JUnitCase["status"] {
  const said = (pattern: RegExp): boolean =>
    [attributes.status, attributes.result].some((word) => pattern.test(word ?? ""));
  const skipped = children.find(({ tag }) => tag === "skipped");
  if (skipped?.attributes.type === "todo") return "skipped";
  if (children.some(isFailure) || said(/^(fail|error)/i)) return "failed";
  if (skipped || said(/^(not ?run|skip|disabled|ignored|pending|suppressed)/i)) return "skipped";
  return children.some(({ tag }) => /^(flaky|rerun)/.test(tag)) ? "flaky" : "passed";
}

function isFailure({ tag }: Element): boolean {
  return tag === "failure" || tag === "error";
}

function describe({ attributes: { type, message }, text }: Element): string {
  const heading = [type, message].filter(Boolean).join(": ");
  return message && text.split("\n", 1)[0]?.includes(message) ? text : [heading, text].filter(Boolean).join("\n");
}

function whyUnrun(failure: string, name: string, isFile: boolean): JUnitCase["unrun"] {
  if (failure.startsWith("ProcessDied")) return "process";
  if (isFile || /^(collection failure|testCodeFailure: test failed$|.*Test suite failed to run)/m.test(failure))
    return "file";
  const inSetUp = /^(failed on setup with|hookFailed|cancelledByParent)/.test(failure);
  return inSetUp || ["", "initializationError"].includes(name) ? "set-up" : undefined;
}

/** Some tools write it as their locale does: `1,234.5` or `0,25`. */
function secondsIn(time = ""): number {
  const seconds = Number(time.replaceAll(",", time.includes(".") ? "" : "."));
  return Number.isFinite(seconds) && seconds > 0 ? seconds : 0;
}
