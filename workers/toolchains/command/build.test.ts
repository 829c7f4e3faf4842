import { expect, test } from "vitest";
import { openSlots } from "../testing/jobs";
import { commandJob, focusedOn, presetFor, results, SUITE, scripted } from "./testing/jobs";

const report = (inner = "") => `<testsuite><testcase classname="a" name="b">${inner}</testcase></testsuite>`;
const files = { "pass.xml": report(), "fail.xml": report("<failure/>") };

test("no report that is stale, missing, empty, huge or malformed passes, nor an exit code that no test explains", async () => {
  const slots = openSlots();
  const build = (script, more = {}) => slots.build(commandJob(scripted(script), { ...files, ...more }), SUITE);
  expect(await build("cp pass.xml out.xml")).toMatchObject({ outcome: "finished", tests: [{ status: "passed" }] });
  for (const [script, why, more] of [
    ["true", "wrote no report at out.xml"],
    ["true", "wrote no report at out.xml", { "out.xml": report() }],
    [": > out.xml", "out.xml is empty"],
    ["echo '<testsuites/>' > out.xml", "hold no test"],
    ["head -c 40 pass.xml > out.xml", "is not well-formed"],
    ["truncate -s 51M out.xml", "over their limit of 50 MB"],
    ["ln -s pass.xml out.xml", "is not a plain file"],
    ["mkfifo out.xml", "is not a plain file"],
    ["printf '\\377\\376<' > out.xml", "is not UTF-8"],
    ["cp pass.xml out.xml; exit 1", "code 1, which no failing test explains"],
    ["cp fail.xml out.xml; kill -9 $$", "which no failing test explains"],
  ]) {
    expect(await build(script, more), script).toMatchObject({
      outcome: "broken",
      output: expect.stringContaining(why),
    });
  }
  expect(await build("cp fail.xml out.xml")).toMatchObject({ outcome: "finished", tests: [{ status: "failed" }] });
});

test("the steps after a failing test still run, and must pass", async () => {
  const slots = openSlots();
  const build = (last) =>
    slots.build(
      commandJob(scripted("", { test: [["sh", "-c", "cp fail.xml out.xml; exit 1"], [last]] }), files),
      SUITE,
    );
  expect(await build("true")).toMatchObject({ outcome: "finished", command: ["true"], tests: [{ status: "failed" }] });
  expect(await build("false")).toMatchObject({ outcome: "broken", command: ["false"] });
});

test("each filter reaches the command as one word of text, and the reports of all are kept", async () => {
  const script = `printf '<testsuite><testcase classname="a b" name="%s %s"/></testsuite>' $# "$1" > out.xml`;
  const filters = ["$(touch x); `id` $' *", "{home} {filter}"];
  const run = await openSlots().build(commandJob(scripted(script)), focusedOn(...filters));
  expect(run.tests.map(({ name }) => name)).toEqual(filters.map((filter) => `1 ${filter}`));
});

test("a command that does not end is timed out", async () => {
  const run = await openSlots({ timeLimitMs: 300 }).build(commandJob(scripted("sleep 600")), SUITE);
  expect(run.outcome).toBe("timed-out");
});

test("node --test tells a test that failed from one that could not load, run or finish", async () => {
  const head = 'import { before, describe, it, test } from "node:test";\n';
  const project = {
    "test/kinds.test.mjs": `${head}
      test("fails", () => { throw new Error("<wrong> & \\u001b[31mred"); });
      test("imports", () => import("../missing.mjs"));
      test("to do", { todo: true }, () => { throw new Error(); });
      test("outer", (t) => t.test("inner", () => {}));
      test("forks", async () => { const { fork } = await import("node:child_process");
        if (await new Promise((ended) => fork("bin.mjs").on("exit", ended))) throw new Error(); });
      describe("hooked", () => { before(() => { throw new Error("no database"); }); it("waits", () => {}); });`,
    "bin.mjs": "process.exit(0);",
    "test/helper.mjs": "export const help = 1;",
    "test/unloadable.test.mjs": `${head}import { nothing } from "./helper.mjs";`,
    "test/exits.test.mjs": `${head}test("exits", () => process.exit(0));\ntest("fails", () => { throw new Error(); });`,
  };
  const [slots, toolchain] = [openSlots(), await presetFor(project)];
  const run = (...names) =>
    slots.build(commandJob(toolchain, project), focusedOn(...names.map((name) => `test/${name}.mjs`)));

  const kinds = await run("kinds.test", "helper", "unwritten.test");
  expect(kinds.outcome).toBe("finished");
  expect(results(kinds)).toEqual({
    fails: "failed",
    imports: "unloadable",
    "to do": "skipped",
    outer: "passed",
    "outer > inner": "passed",
    forks: "passed",
    hooked: "unloadable",
    "hooked > waits": "unloadable",
  });
  expect(kinds.tests[0]).toMatchObject({
    suite: "test/kinds.test.mjs",
    failure: expect.stringMatching(/^Error: <wrong> & red\n/),
  });
  expect(await run("unloadable.test")).toMatchObject({
    outcome: "compile-error",
    failedTasks: ["test/unloadable.test.mjs"],
  });
  expect(await run("exits.test")).toMatchObject({ outcome: "broken", failedTasks: ["test/exits.test.mjs"] });
  expect(await run("unwritten.test")).toMatchObject({ outcome: "finished", tests: [] });
});
