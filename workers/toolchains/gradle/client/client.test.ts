import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { endProcesses, markedProcesses } from "@/workers/sandbox/processes";
import { scratch } from "@/workers/sandbox/testing/scratch";
import { jobFor, openSlots, statuses, testClass, whole } from "../../testing/jobs";
import { parseCall } from "./call";

const ours = "-Dcountersign.folder=/home";
const call = (words, ...env) => parseCall(["/tree", String(words.length), ...words, ...env]);

test.each(["required", "off"])(
  "with the sandbox %s, one client serves any gradlew until it changes or dies",
  async (mode) => {
    const slots = openSlots({ sandbox: () => ({ mode, hidden: [] }) });
    const mark = randomUUID();
    const clients = () =>
      markedProcesses(mark).filter(({ pid }) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("Client.java"));
    const build = async (before, args = "") => {
      const files = {
        gradlew: `#!/bin/sh\nexport MARK=${mark} ${before}\ngradle ${args} "$@"; code=$?; echo "after $code"; exit $code`,
        "settings.gradle": "println 'word: ' + System.getProperty('word')",
        ...testClass("Fails", "@Test public void fails() { Assert.fail(); }"),
      };
      const run = await slots.build(jobFor({ files }), whole("test"));
      expect([run.outcome, statuses(run)["calc.Fails.fails"]]).toEqual(["finished", "failed"]);
      expect(run.output).toContain("after 1");
      expect(clients()).toHaveLength(1);
      return { output: run.output, pid: clients()[0].pid };
    };
    const first = await build("", "'-Dword=한 글'");
    expect(first.output).toContain("word: 한 글");
    const second = await build("");
    expect(second).toEqual({ pid: first.pid, output: expect.stringContaining("word: null") });
    const changed = await build("JAVA_OPTS=-Xss2m");
    expect(changed.pid).not.toBe(first.pid);
    await endProcesses(clients);
    const revived = await build("JAVA_OPTS=-Xss2m");
    for (const { output } of [second, changed, revived]) expect(output).not.toContain("Starting a Gradle Daemon");
  },
);

test("a call of java that the client cannot serve runs as it is", async () => {
  const unknown = scratch({ "gradle-launcher-0.jar": "" });
  const gradlew = `#!/bin/sh\njava --version 9>&-; "$JAVA_HOME/bin/javac" --version; java -jar ${unknown}/gradle-launcher-0.jar "$@"`;
  const { output } = await openSlots().build(jobFor({ files: { gradlew } }), whole("test"));
  expect(output).toMatch(/Runtime Environment.*javac \d.*corrupt jarfile/s);
});

test("each way that a wrapper starts leads to its distribution, unless the daemon is refused", () => {
  const home = scratch();
  const lib = join(home, "wrapper/dists/gradle-x-bin/hash/gradle-x/lib");
  mkdirSync(lib, { recursive: true });
  const jar = "gradle/wrapper/gradle-wrapper.jar";
  for (const start of [
    ["-jar", jar],
    ["-classpath", "", "-jar", jar],
    ["-cp", jar, "org.gradle.wrapper.GradleWrapperMain"],
  ]) {
    expect(call(["-Xmx64m", ...start, ours, "test"], `GRADLE_USER_HOME=${home}`, "A=b=\nc")).toEqual({
      setup: { cwd: "/tree", env: { GRADLE_USER_HOME: home, A: "b=\nc" }, jvmOptions: ["-Xmx64m"], lib },
      args: [ours, "test"],
    });
    expect(call([...start, ours, "--no-daemon"], `GRADLE_USER_HOME=${home}`)).toBeUndefined();
  }
});
