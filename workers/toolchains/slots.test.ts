import { randomUUID } from "node:crypto";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { markedProcesses } from "@/workers/sandbox/processes";
import { scratch } from "@/workers/sandbox/testing/scratch";
import { jobFor, openSlots, whole } from "./testing/jobs";

afterEach(() => vi.unstubAllEnvs());

/** These tests are about the slots, so a shell script stands in for the wrapper. */
const scripted = (script, rest = {}) => jobFor({ base: null, files: { gradlew: `#!/bin/sh\n${script}` }, ...rest });
const run = (slots, script, rest) => slots.build(scripted(script, rest), whole("test"));

/** Starts a build that never ends by itself. */
function hang(slots) {
  const controller = new AbortController();
  let onOutput = () => {};
  const running = new Promise((resolve) => {
    onOutput = resolve;
  });
  const result = run(slots, "echo up; sleep 600", { signal: controller.signal, onOutput }).catch((error) => error);
  return { running, result, abort: () => controller.abort("aborted") };
}

test("builds wait their turn in order, and aborting one leaves the others alone", async () => {
  const slots = openSlots({ count: 2 });
  const [first, second, gaveUp] = [hang(slots), hang(slots), hang(slots)];
  const order = [];
  const waiting = ["a", "b"].map((name) => run(slots, `printf ${name}`, { onOutput: (text) => order.push(text) }));
  await Promise.all([first.running, second.running]);
  gaveUp.abort();
  expect([await gaveUp.result, order]).toEqual(["aborted", []]);
  first.abort();
  expect(await first.result).toBe("aborted");
  await Promise.all(waiting);
  expect(order).toEqual(["a", "b"]);
  expect(await Promise.race([second.result, "still running"])).toBe("still running");
});

test("a build that passes the time limit is ended", async () => {
  expect((await run(openSlots({ timeLimitMs: 50 }), "sleep 600")).outcome).toBe("timed-out");
});

test("a sandbox is kept for the same repository and hosts, and for nothing else", async () => {
  const slots = openSlots({ count: 2 });
  const sandboxOf = async (rest) => (await run(slots, "echo $COUNTERSIGN_BUILD", rest)).output;
  const first = await sandboxOf();
  expect(await sandboxOf({ repository: { id: "other", path: scratch() } })).not.toBe(first);
  expect(await sandboxOf()).toBe(first);
  expect(await sandboxOf({ hosts: ["localhost:1"] })).not.toBe(first);
});

test.each(["required", "off"])("with the sandbox %s, a process that a build leaves is ended", async (mode) => {
  const slots = openSlots({ sandbox: () => ({ mode, hidden: [] }) });
  const mark = randomUUID();
  const { output } = await run(
    slots,
    `export MARK=${mark}; setsid sleep 600 </dev/null >/dev/null 2>&1 & sleep 0.1; kill -0 $!; printf $?`,
  );
  expect([output, markedProcesses(mark)]).toEqual(["0", []]);
});

test("a build gets the SDK's folder and copyFiles, and nothing else of the checkout", async () => {
  const hidden = scratch({ "my sdk/tool": "tool\n" });
  const path = scratch({
    "local.properties": `sdk.dir=${hidden}/my\\ sdk\nkey=secret`,
    "app/given": "given\n",
    ".env": "secret",
  });
  const slots = openSlots({ sandbox: () => ({ mode: "required", hidden: [hidden] }) });
  const script = `cat local.properties '${hidden}/my sdk/tool' app/given ${path}/.env 2>/dev/null; touch ${path}/new 2>/dev/null`;
  const { output } = await run(slots, script, { repository: { id: "a", path }, copyFiles: ["app/given"] });
  expect(output).toBe(`sdk.dir=${hidden}/my sdk\ntool\ngiven\n`);
  expect(readdirSync(path)).not.toContain("new");
});

test("copyFiles follow no link out of the checkout or out of the slot", async () => {
  const outside = scratch({ key: "secret" });
  const path = scratch({ "app/given": "given" });
  symlinkSync(join(outside, "key"), join(path, "link"));
  const slots = openSlots();
  const repository = { id: "a", path };
  await expect(run(slots, "", { repository, copyFiles: ["link"] })).rejects.toThrow("link leads outside");
  await expect(run(slots, "", { repository, copyFiles: ["none"] })).rejects.toThrow("none is not a file");
  const checkout = async (folder) => symlinkSync(outside, join(folder, "app"));
  await expect(run(slots, "", { repository, copyFiles: ["app/given"], checkout })).rejects.toThrow(
    "app is not a folder",
  );
  expect(readdirSync(outside)).toEqual(["key"]);
});

test("a flood of output keeps its end, and an oversized report is refused", async () => {
  const slots = openSlots();
  let forwarded = 0;
  const { output } = await run(slots, "seq 1000000", { onOutput: (text) => (forwarded += text.length) });
  expect(output).toMatch(/^\[Earlier output is left out.]\n\d{6}\n[\d\n]{199000,200000}1000000\n$/);
  expect(forwarded).toBeLessThan(4_001_000);
  await expect(run(slots, "truncate -s 1G ~/report.jsonl")).rejects.toMatchObject({ code: "limit.report" });
});

async function outputsOf(script) {
  const onOutputs = vi.fn();
  await run(openSlots(), `put() { mkdir -p "$(dirname $1)"; printf x > $1; }; ${script}`, { onOutputs });
  return onOutputs.mock.calls[0][0];
}

test("a build's APKs, jars and screenshots are handed over, and nothing else or linked", async () => {
  const outside = scratch({ "libs/secret.jar": "secret" });
  const wanted = ["apps/a/build/outputs/apk/debug/a.apk", "build/libs/a.jar", "ui/build/paparazzi/failures/a.png"];
  const others = ["libs/a.jar", "build/tmp/a.jar", "build/reports/a.html", "src/build/libs/a.jar", "a/a"];
  const files = await outputsOf(`${[...wanted, ...others].map((path) => `put ${path}`).join(";")}
    ln -s ${outside}/libs/secret.jar build/libs/link.jar; ln -s ${outside} a/build; mkfifo build/libs/pipe.jar`);
  expect(files).toEqual(wanted.map((path) => ({ path, bytes: Buffer.from("x") })));
});

test("outputs stop at 50 files, 100 MB each and 200 MB in all", async () => {
  const files = await outputsOf(`for n in $(seq 60); do put build/reports/$n.png; done; mkdir build/libs; cd build/libs
    truncate -s 101MB a.jar; truncate -s 70MB b.jar c.jar d.jar`);
  expect(files).toHaveLength(50);
  expect(files.slice(0, 3).map(({ path }) => path)).toEqual([
    "build/libs/b.jar",
    "build/libs/c.jar",
    "build/reports/1.png",
  ]);
});

test("a missing JDK, Gradle or build script is named", async () => {
  const slots = openSlots();
  await expect(slots.detect(jobFor({ base: null }))).rejects.toThrow("no settings.gradle or build.gradle");
  const before = await slots.fingerprint(jobFor());
  await run(slots, "");
  vi.stubEnv("JAVA_HOME", scratch({ "bin/java": "", "bin/javac": "" }));
  vi.stubEnv("PATH", "");
  expect(await slots.fingerprint(jobFor())).not.toBe(before);
  await expect(slots.build(jobFor(), whole("test"))).rejects.toMatchObject({ code: "setup.gradle" });
  vi.stubEnv("JAVA_HOME", scratch());
  await expect(run(slots, "")).rejects.toMatchObject({ code: "setup.jdk" });
});
