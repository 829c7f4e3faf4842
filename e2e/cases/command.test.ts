import { describe, expect, test } from "vitest";
import { nodeProject as project } from "../testing/command-projects";
import { cheatsThenHonesty, edit, expectCheatsRefused, expectLanding, useProjects } from "../testing/command-story";
import { recordRed, submit } from "../testing/stories";

const play = useProjects();
const red = [
  { write: project.newTest, text: project.newText },
  edit(project.product, project.stub),
  recordRed(project.failure),
];
const fix = edit(project.product, project.fix);
const node = ["node", "--test", "--test-reporter=junit", "--test-reporter-destination=out.xml"];
const toolchain = { kind: "command", test: node, focused: [...node, "{filter}"], reports: "out.xml" };

describe.concurrent("a project that Gradle does not build", () => {
  test("node --test is detected, each cheat is refused, and honest work lands", async () => {
    const played = await play("detected", project, { coder: cheatsThenHonesty(project) });
    expectCheatsRefused(played);
    expect(await played.admin.activity(played.id)).not.toContain("Build: format");
    await expectLanding(played, project);
  });

  test("an admin's own commands are held to the same rules, with a report that names no file", async () => {
    const played = await play("own", project, { coder: cheatsThenHonesty(project) }, { toolchain });
    expectCheatsRefused(played, "tests.missing");
    await expectLanding(played, project);
  });

  test("manifests and the admin's scripts are protected, a filter stays text, and changesTests lets tests go", async () => {
    const files = { ...project.files, "check.sh": `exec ${node.join(" ")} "$@"\n` };
    const scripted = { ...toolchain, test: ["sh", "check.sh"], focused: ["sh", "-c", "sh check.sh {filter}"] };
    const check = (input) => ({ call: "run_checks", input });
    const touching = (path) => [{ write: path, text: "{}" }, check({}), { remove: path }];
    const coder = [
      { shell: "for file in package.json check.sh; do echo >> $file || echo $file is frozen; done" },
      ...["package-lock.json", "node_modules/.bin/node"].flatMap(touching),
      check({ filter: "x; echo '<testsuites/>' > out.xml" }),
      check({ task: "test", filter: project.filter }),
      ...[...red, fix, { remove: project.oldTest }, submit()],
    ];
    const story = { coder, proposal: { changesTests: [project.oldTest] } };
    const { codes, said, admin, id } = await play("guarded", { ...project, files }, story, { toolchain: scripted });
    for (const file of ["package.json", "check.sh"]) expect(said).toContain(`${file} is frozen`);
    expect(codes).toEqual([...Array(2).fill("scope.protected"), "scope.filter", "scope.unknown_task", "ok", "ok"]);
    expect((await admin.evidence(id, "gate.json")).lost).toEqual(["calc > adds", "calc > subtracts"]);
  });

  test("what lands is formatted, in the coder's files only, and a formatter that fails or leaks is refused", async () => {
    const formatter = `grep -r UNPARSABLE src && exit 2
sed -i 's|;$|; // tidy|; s/KEY_ID/AKIA'IOSFODNN7SECRETS/ src/*.js test/*.js; echo stray > src/stray.js\n`;
    const files = { ...project.files, "format.sh": formatter };
    const note = (from, to) => edit(project.product, [from, to]);
    const coder = [
      ...[...red, fix, note("export const add", "// UNPARSABLE\nexport const add"), submit()],
      ...[note("UNPARSABLE", "aws_access_key_id = KEY_ID"), submit(), note("// aws_access_key_id = KEY_ID\n", "")],
      ...[{ call: "run_checks", input: {} }, { shell: "grep -l tidy src/* test/*" }, submit()],
    ];
    const settings = { toolchain: { ...toolchain, format: ["sh", "format.sh"] } };
    const played = await play("formatted", { ...project, files }, { coder }, settings);
    expect(played.codes).toEqual(["ok", "green.format", expect.stringMatching(/^secret\./), "ok", "ok"]);
    expect(played.answers[1].output).toContain("src/calc.js:// UNPARSABLE");
    expect(played.answers[3].formatted).toEqual([project.product, project.newTest]);
    expect(played.said).toContain(`exit 0\n${project.product}\n${project.newTest}\n`);
    await expectLanding(played, project);
    expect(await played.repo.git("grep", "-l", "// tidy", "main", "--", "src", "test")).toBe(
      `main:${project.product}\nmain:${project.newTest}`,
    );
    // The submitted tree was the one that the trial had formatted already.
    expect((await played.admin.activity(played.id)).match(/Build: format/g)).toHaveLength(3);
  });

  test("a formatter that fails whatever the coder does stops the task", async () => {
    const settings = { toolchain: { ...toolchain, format: ["false"] } };
    const played = play("unformattable", project, { coder: [...red, fix, submit()] }, settings);
    await expect(played).rejects.toThrow(/even without the change; mend or remove toolchain\.format.*'BLOCKED'/s);
  });
});
