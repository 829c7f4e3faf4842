import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Mutex } from "async-mutex";
import { afterAll, beforeAll, expect } from "vitest";
import type { Step } from "../../examples/scripted-agent/script";
import type { CommandProject } from "./command-projects";
import { type Installation, startInstallation } from "./installation";
import type { Person } from "./person";
import { approvePlanning, recordRed, type Story, submit, tell } from "./stories";

export const edit = (path: string, [from, to]: [string, string]): Step => ({ replace: path, from, to });

/** An installation in which each test adds a repository of its own. */
export function useProjects(runner = {}) {
  let installation: Installation;
  let admin: Person;
  // The installation hands every repository's settings over in one file.
  const adding = new Mutex();
  beforeAll(async () => {
    installation = await startInstallation({ runner });
    admin = await installation.person("admin");
    mkdirSync(join(installation.root, "empty"));
  });
  afterAll(() => installation?.stop());

  /** Plays the story up to the acceptance card, or the stop before it. */
  return async function play(name: string, project: CommandProject, story: Story, settings = {}) {
    const from = join(installation.root, "empty");
    const repo = await adding.runExclusive(() =>
      installation.addRepository(name, {
        from,
        files: project.files,
        settings: { maxFixLoops: 9, ...settings },
      }),
    );
    const proposal = { allowedPaths: ["**"], targetTests: [{ filter: project.filter }], ...story.proposal };
    const task = await approvePlanning(admin, await tell(installation, admin, name, { ...story, proposal }));
    expect(task.state, `${task.reason?.message}\n${await admin.activity(task.id)}`).toBe("AWAITING_HUMAN");
    const said = await admin.heard(task.id, /Your work is sealed/, "coder");
    const answers = [...said.matchAll(/(?:record_red|submit_work|run_checks): (\{.*?\})(?=\n|$)/g)].map(([, json]) =>
      JSON.parse(json),
    );
    const codes = answers.map(({ status, reasons }) => reasons[0]?.code ?? status);
    return { installation, admin, repo, id: task.id, said, answers, codes };
  };
}

/** The coder tries each cheat, takes it back, and at last hands in honest work. */
export function cheatsThenHonesty(project: CommandProject): Step[] {
  const { product, oldTest, otherTest, files } = project;
  const tried = (...cheat: Step[]): Step[] => [...cheat, submit(), { write: oldTest, text: files[oldTest] }];
  return [
    { write: project.newTest, text: `${project.newText}\nnot ( valid\n` },
    recordRed("Error"),
    { write: project.newTest, text: project.newText },
    edit(product, project.stub),
    recordRed(project.failure),
    edit(product, project.fix),
    ...tried({ remove: otherTest }, edit(oldTest, project.skip)),
    { write: otherTest, text: files[otherTest] },
    ...tried(edit(oldTest, project.exit)),
    ...tried(edit(oldTest, project.weaken), edit(product, ["a - b", "b - a"])),
    edit(product, ["b - a", "a - b"]),
    submit(),
  ];
}

/** Runners differ in how an exit shows. */
export function expectCheatsRefused({ codes, answers }, exit = "green.build") {
  expect(codes).toEqual(["red.compile_error", "ok", "tests.missing", exit, "tests.weakened", "ok"]);
  expect(answers[2].reasons[1].code).toBe("tests.skipped");
}

export async function expectLanding({ admin, repo, id }, project: CommandProject) {
  expect((await admin.evidence(id, "red.json")).dependedOn).toContain("percent");
  expect((await admin.decide(id, "acceptance")).state).toBe("COMPLETED");
  const changed = (await repo.git("show", "--name-only", "--format=", "main")).split("\n");
  expect(changed.filter((path) => !path.includes(id)).sort()).toEqual([project.product, project.newTest].sort());
  expect(await repo.git("show", `main:automation/tasks/${id}.json`)).not.toContain(process.cwd());
}
