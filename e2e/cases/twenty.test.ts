import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { sha256 } from "../../lib/domain/hash";
import { startInstallation, writeFiles } from "../testing/installation";
import { approvePlanning, recordRed, submit, tell } from "../testing/stories";

const TASKS = Array.from({ length: 20 }, (_, index) => `f${index}`);
/** These change one file in places far apart, so they merge, and those in one place, so they conflict. */
const [APART, TOGETHER] = [TASKS.slice(14, 18), TASKS.slice(18)];

const testOf = (name, file) =>
  `const test = require("node:test");\nconst assert = require("node:assert");\n\ntest("${name} is on", () => {\n  assert.ok(require("../${file}").${name}, "${name} is off");\n});\n`;

const PROJECT = {
  "package.json": JSON.stringify({ name: "switches", scripts: { test: "node --test" } }),
  "src/shared.js": `exports.old = true;\n${[...APART, "last"].map((name) => `${"\n".repeat(8)}// ${name}\n`).join("")}`,
  "test/old.test.js": testOf("old", "src/shared.js"),
  ...Object.fromEntries(TASKS.map((name) => [`src/${name}.js`, `// ${name}\n`])),
};

function storyOf(name) {
  const file = [...APART, ...TOGETHER].includes(name) ? "src/shared.js" : `src/${name}.js`;
  const place = TOGETHER.includes(name) ? "// last" : `// ${name}`;
  const tests = `test/${name}.test.js`;
  const coder = [
    { write: tests, text: testOf(name, file) },
    recordRed(`${name} is off`),
    { replace: file, from: place, to: `exports.${name} = true;\n${place}` },
    submit(),
  ];
  return {
    coder,
    proposal: { title: `Switch ${name} on`, allowedPaths: [file, tests], targetTests: [{ filter: tests }] },
  };
}

test("twenty tasks, some overlapping and accepted in random order, give a linear history that passes at every commit", async () => {
  const installation = await startInstallation();
  onTestFinished(() => installation.stop());
  const admin = await installation.person("admin");
  const from = join(installation.root, "project");
  writeFiles(from, PROJECT);
  const repo = await installation.addRepository("switches", { from });
  const ids = [];
  for (const name of TASKS) ids.push(await tell(installation, admin, repo.name, storyOf(name), `Switch ${name} on.`));
  const ready = await Promise.all(ids.map((id) => approvePlanning(admin, id)));
  expect(ready.map(({ state, reason }) => reason?.message ?? state)).toEqual(TASKS.map(() => "AWAITING_HUMAN"));

  const seen = { renewed: 0, redone: 0 };
  async function seeThrough(id) {
    const task = await admin.settled(id);
    if (task.state === "COMPLETED") return task;
    if (task.state === "AWAITING_HUMAN") seen.renewed++;
    else {
      expect(task.reason.code).toBe("landing.conflict");
      seen.redone++;
      id = (await admin.act(id, "redo")).successorId;
      await approvePlanning(admin, id);
    }
    await admin.decide(id, "acceptance");
    return seeThrough(id);
  }
  const [order] = fc.sample(fc.shuffledSubarray(ids, { minLength: ids.length }), { seed: 7, numRuns: 1 });
  for (const id of order) expect((await admin.decideOn(await admin.card(id, "acceptance"))).status).toBe(200);
  const landed = [];
  for (const id of order) landed.push(await seeThrough(id));
  expect(seen.renewed).toBeGreaterThanOrEqual(APART.length - 1);
  expect(seen.redone).toBeGreaterThanOrEqual(1);

  const history = (await repo.git("rev-list", "--parents", "--reverse", "main"))
    .split("\n")
    .map((row) => row.split(" "));
  expect(history.map((row) => row.length - 1)).toEqual([0, ...TASKS.map(() => 1)]);
  for (const [index, [commit, parent]] of history.slice(1).entries()) {
    const diff = await repo.git("diff-tree", "-r", "-z", "--raw", "--no-renames", "--no-abbrev", parent, commit);
    expect(landed.find((task) => task.commit === commit).diffSha).toBe(sha256(diff));
    await repo.git("checkout", "--detach", commit);
    // In one process, which is the same tests at a twentieth of the cost.
    const all = 'for (const file of fs.readdirSync("test")) require("./test/" + file)';
    const { stdout } = await execa(process.execPath, ["--test-reporter=tap", "-e", all], { cwd: repo.path });
    expect(stdout).toContain(`# pass ${index + 2}\n# fail 0`);
  }
}, 900_000);
