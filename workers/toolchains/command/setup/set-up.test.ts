import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratch, serve } from "@/workers/sandbox/testing/scratch";
import { openSlots } from "../../testing/jobs";
import { commandJob, SUITE, scripted } from "../testing/jobs";

const INSTALL =
  'echo INSTALLING; mkdir -p deps/a ~/tool; cp lock deps/a/lib; echo v1 > ~/tool/bin; echo made > loose; echo "+" >> stamp';
/** The one test is named after all that setup left. */
const REPORT = `printf '<testsuite><testcase classname="a b" name="%s"/></testsuite>' "$(echo $(find deps -type f) $(cat deps/a/lib ~/tool/bin loose stamp))" > out.xml`;
const PROJECT = { lock: "one", stamp: "tracked\n", "src/code": "1", "test.sh": "" };

function builder(install = INSTALL) {
  const slots = openSlots();
  return async (files = {}) => {
    const toolchain = scripted(`${REPORT}; sh test.sh`, { setup: ["sh", "-c", install] });
    const run = await slots.build(commandJob(toolchain, { ...PROJECT, ...files }), SUITE);
    return { installed: /^INSTALLING$/m.test(run.output), saw: run.tests[0]?.name, run };
  };
}
const CLEAN = "deps/a/lib onev1 made tracked +";

test("setup runs again only when a file that it read has changed, or a build file has appeared", async () => {
  const build = builder();
  expect(await build()).toMatchObject({ installed: true, saw: CLEAN });
  expect(await build({ "src/code": "2", "src/new": "" })).toMatchObject({ installed: false, saw: CLEAN });
  expect(await build()).toMatchObject({ installed: false, saw: CLEAN });
  expect(await build({ lock: "two" })).toMatchObject({ installed: true, saw: CLEAN.replace("one", "two") });
  expect(await build({ lock: "two", ".npmrc": "" })).toMatchObject({ installed: true });
});

test("a setup that lists a folder runs again when the folder gains a file", async () => {
  const build = builder(`${INSTALL}; cp src/* deps`);
  await build();
  expect(await build({ "src/new": "" })).toMatchObject({ installed: true, saw: expect.stringContaining("deps/new") });
});

test("nothing that a test does to the dependencies reaches a later build", async () => {
  const build = builder();
  const outside = scratch({ "a/lib": "mine", "a/other": "mine" });
  for (const [damage, installsAgain] of [
    ["mkdir deps/.cache; echo x > deps/.cache/x; echo x > deps/a/added", false],
    ["touch -r deps/a/lib when; printf two > deps/a/lib; touch -r when deps/a/lib", true],
    ["echo v2 > ~/tool/bin", true],
    ["rm loose", true],
    ["touch \"deps/$(printf '\\377')\"", true],
    [`rm -r deps; ln -s ${outside} deps`, true],
  ]) {
    await build({ "test.sh": damage });
    expect(await build(), damage).toMatchObject({ installed: installsAgain, saw: CLEAN });
  }
  expect(readdirSync(join(outside, "a"))).toEqual(["lib", "other"]);
});

test("a setup that fails is a broken build, and no test runs", async () => {
  const { run } = await builder("echo no such package; exit 1")();
  expect(run).toMatchObject({ outcome: "broken", failedTasks: ["setup"], tests: [] });
});

test("detection follows the user's registry, gives builds none of their logins, and learns its host", async () => {
  const asked = [];
  const host = await serve((request, response) => {
    asked.push([request.url, request.headers.authorization]);
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({
        name: "left",
        "dist-tags": { latest: "1.0.0" },
        versions: { "1.0.0": { name: "left", version: "1.0.0" } },
      }),
    );
  });
  const home = scratch({
    ".npmrc": `registry = http://user:hunter2@${host}/mirror/\r\n//${host}/mirror/:_authToken=hunter2\r\n`,
    ".config/pip/pip.conf":
      "[global]\nindex_url = https://user:hunter2@pip.example.com/simple\nextra-index-url =\n  https://more.example.com\n",
    ".m2/settings.xml": `<settings><servers><server><password>hunter2</password></server></servers>
      <mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>https://maven.example.com</url></mirror></mirrors>
      <profiles><profile><id>p</id><properties><key>hunter2</key></properties></profile></profiles></settings>`,
  });
  vi.stubEnv("HOME", home);
  for (const name of Object.keys(process.env).filter((name) => /^(npm_config_|XDG_|PIP_CONFIG)/i.test(name)))
    vi.stubEnv(name, undefined);
  try {
    let output = "";
    const setup = [
      ["npm", "view", "left", "version"],
      ["sh", "-c", "env; cat ~/.npmrc ~/.yarnrc* ~/.pip/* ~/.m2/*"],
    ];
    const job = commandJob(scripted("true", { setup }), {}, { hosts: [host], onOutput: (text) => (output += text) });
    expect((await openSlots().detect(job)).dependencyHosts).toEqual([host]);
    expect(asked).toEqual([["/mirror/left", undefined]]);
    for (const kept of [
      "index-url=https://pip.example.com/simple",
      "extra-index-url=https://more.example.com",
      "https://maven.example.com",
    ]) {
      expect(output).toContain(kept);
    }
    expect(output).not.toContain("hunter2");
  } finally {
    vi.unstubAllEnvs();
  }
});
