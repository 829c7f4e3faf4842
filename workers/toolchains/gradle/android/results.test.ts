import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "@/workers/sandbox/testing/scratch";
import { outcomeOf } from "../outcome";
import { deviceResults } from "./results";

const report = (inside = "") => `<testsuite><testcase classname="a.B" name="c">${inside}</testcase></testsuite>`;

async function run(files, results = "results") {
  const tree = join(scratch(files), "tree");
  const events = [{ kind: "device", task: ":connected", results: `${tree}/${results}` }];
  const device = await deviceResults(tree, events);
  return { ...device, outcome: outcomeOf(0, events, device) };
}

test("a test that fails on one device of two has failed", async () => {
  const files = { "tree/results/TEST-a.xml": report(), "tree/results/TEST-b.xml": report("<failure>no</failure>") };
  expect((await run(files)).tests).toMatchObject([{ task: ":connected", status: "failed", invocations: 2 }]);
});

test.each([
  ["no report", {}],
  ["only skipped tests", { "tree/results/TEST-a.xml": report("<skipped/>") }],
  ["a report that is cut short", { "tree/results/TEST-a.xml": report().slice(0, -15) }],
  ["a report outside the tree", { "other/TEST-a.xml": report() }, "../other"],
])("a device task that succeeds with %s breaks the build", async (_, files, results) => {
  expect(await run(files, results)).toMatchObject({ outcome: "broken", fault: expect.any(String) });
});
