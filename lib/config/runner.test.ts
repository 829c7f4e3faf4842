import { writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { useDatabase } from "@/lib/store/testing/databases";
import { dataDir } from "./environment";
import { readJsonFile } from "./json-file";
import { readRunnerConfig } from "./runner";

useDatabase("sqlite");

function save(text: string) {
  const path = join(dataDir(), "runner.json");
  writeFileSync(path, text);
  return path;
}

test("with no file, the sandbox is required and no agent is named", () => {
  const limits = { taskMegabytes: 20_000, slotMegabytes: 30_000 };
  const remotes = { pollSeconds: 30, timeoutSeconds: 120 };
  expect(readRunnerConfig()).toEqual({
    name: hostname(),
    slots: 2,
    sandbox: "required",
    agents: {},
    forges: {},
    remotes,
    limits,
  });
});

test("presets and commands get empty defaults", () => {
  save('{ "agents": { "a": { "preset": "opencode", "model": "m" }, "b": { "command": "node" } } }');
  const empty = { env: {}, allowRead: [], allowHosts: [] };
  expect(readRunnerConfig().agents).toEqual({
    a: { preset: "opencode", model: "m", ...empty },
    b: { command: "node", args: [], ...empty },
  });
});

test("a byte order mark, CRLF, comments and a trailing comma change no value", () => {
  const asSaved = fc.property(fc.string({ unit: "grapheme" }), (name) => {
    const path = save(`\uFEFF{\r\n // mine\r\n "name": ${JSON.stringify(name)}, /* end */\r\n}\r\n`);
    expect(readJsonFile(path)).toEqual({ name });
  });
  fc.assert(asSaved, { seed: 1, examples: [["http://a // b"]] });
});

test.each([
  ['{\r\n"slots": 1\r\n"name": "x" }', "comma expected on line 3"],
  ["", "value expected on line 1"],
  ['{ "slots": 0 }', "slots:"],
  ['{ "sandbox": false }', "sandbox:"],
  ['{ "slot": 1 }', '"slot"'],
  ['{ "agents": { "a": { "preset": "other" } } }', "agents.a.preset:"],
  ['{ "agents": { "a": {} } }', 'agents.a.command: expected a "command", or a "preset"'],
  ['{ "agents": { "a": { "command": "x", "allowRead": ["here"] } } }', "agents.a.allowRead.0:"],
])("%j is refused, naming the file and the place", (text, place) => {
  const path = save(text);
  expect(readRunnerConfig).toThrow(path);
  expect(readRunnerConfig).toThrow(place);
});

test("a missing settings file is named", () => {
  expect(() => readJsonFile(join(dataDir(), "gone.json"))).toThrow(/gone\.json cannot be read \(ENOENT\)/);
});
