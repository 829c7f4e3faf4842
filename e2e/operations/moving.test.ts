import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startPostgres } from "../../lib/store/testing/postgres-server";
import { assertRecord } from "../endurance/invariants";
import { storyOf } from "../endurance/plots";
import { startInstallation, writeFiles } from "../testing/installation";
import { addInstantRepository, feature } from "../testing/instant-build";
import { withDatabase } from "../testing/stored";
import { approvePlanning, startCoding, tell } from "../testing/stories";
import { machineOf, PATIENTLY } from "./machine";

test("open tasks end well on new machines, from SQLite to Postgres and back, with every evidence hash intact", async () => {
  const [installation, postgres] = await Promise.all([startInstallation(), startPostgres()]);
  onTestFinished(() => Promise.all([installation.stop(), postgres.stop()]));
  const [person, repo] = await Promise.all([installation.person(), addInstantRepository(installation)]);
  const request = (story) => tell(installation, person, repo.name, story);
  const withBinary = (name) => {
    const { steps, proposal } = feature(name);
    return { proposal, coder: [{ shell: `printf '\\0\\1' > src/${name}.bin` }, ...steps] };
  };
  const coding = storyOf("rotated", "Coding");
  coding.coder[1] = { steps: [{ say: "At work.\n" }, { hang: true }] };
  const [onBranch, inEvidence, lost, underWay] = await Promise.all(
    [withBinary("OnBranch"), storyOf("plain", "InEvidence"), withBinary("Lost"), coding].map(request),
  );
  await Promise.all([onBranch, inEvidence, lost].map((id) => approvePlanning(person, id)));
  await startCoding(person, underWay);
  await person.heard(underWay, /At work/);
  const branches = async () => (await repo.git("branch", "--list", "countersign/*")).match(/TASK-\S+/g) ?? [];
  await expect.poll(branches, PATIENTLY).toHaveLength(3);

  const events = await withDatabase(installation, (db) => db.event.findMany());
  const files = [join(installation.root, "sqlite.gz"), join(installation.root, "postgres.gz")];
  expect((await installation.cli(["backup", files[0]])).stdout).toContain("4 tasks, 1 repository and 1 person");
  expect(await installation.cli(["restore", files[0]]).catch(({ all }) => all)).toContain("Another worker is using");
  process.kill(installation.pid);
  for (const id of [inEvidence, lost]) await repo.git("branch", "--delete", "--force", `countersign/${id}`);

  const second = machineOf(installation, "second", { databaseUrl: await postgres.createDatabase() });
  expect(await second.cli("restore", files[0])).toMatchObject({ exitCode: 0 });
  writeFiles(second.dataDir, { [`tasks/${inEvidence}/workspace/old`]: "From before the work was sealed." });
  const { person: next, end } = await second.serve("start", person);
  expect(await next.decide(inEvidence, "acceptance")).toMatchObject({ state: "COMPLETED" });
  expect(readdirSync(join(second.dataDir, "tasks")).join()).toContain(`${inEvidence}.outdated`);
  expect(await next.settled(underWay)).toMatchObject({ reason: { code: "agent.session_lost" } });
  expect(await second.cli("backup", files[1])).toMatchObject({ exitCode: 0 });
  const { commit } = await next.decide(onBranch, "acceptance");
  expect([commit, await branches()]).toEqual([await repo.git("rev-parse", "main"), []]);
  await end();

  const third = machineOf(installation, "third");
  expect(await third.cli("restore", files[1])).toMatchObject({ exitCode: 0 });
  const { person: last } = await third.serve("start", person);
  await last.call(`/tasks/${underWay}/rotations`, { mode: "execute" });
  // It landed after the backup.
  expect(await last.decide(onBranch, "acceptance")).toMatchObject({ state: "COMPLETED", commit });
  // Its binary file was only in the mirror and on the branch.
  expect(await last.decide(lost, "acceptance")).toMatchObject({ reason: { code: "evidence.missing" } });
  const { successorId } = await last.act(lost, "redo");
  expect(await last.settled(successorId)).toMatchObject({ state: "PROPOSAL_REVIEW" });
  expect(await last.settled(underWay)).toMatchObject({ state: "AWAITING_HUMAN" });
  expect(await last.decide(underWay, "acceptance")).toMatchObject({ state: "COMPLETED" });

  const heads = new Set(events.map(({ hash }) => hash));
  const checked = await withDatabase(third, (db) => assertRecord(db, { acknowledged: [] }, heads, repo.git));
  expect(checked).toMatchObject({ tasks: 5, commits: 3 });
  expect(checked.evidence).toBeGreaterThan(60);
});
