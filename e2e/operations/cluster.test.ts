import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { turnOf } from "../../lib/domain/task/states";
import { openPostgres } from "../../lib/store/postgres";
import { Driver } from "../endurance/driver";
import { assertRecord } from "../endurance/invariants";
import { startInstallation, writeFiles } from "../testing/installation";
import { addInstantRepository, feature } from "../testing/instant-build";
import type { Person } from "../testing/person";
import { scriptOf, startCoding, tell, verdict } from "../testing/stories";
import { machineOf, PATIENTLY } from "./machine";

async function startCluster() {
  const installation = await startInstallation({ command: "web", database: "postgres" });
  onTestFinished(() => installation.stop());
  const { client: db, queue, close } = await openPostgres(installation.databaseUrl);
  onTestFinished(close);
  const machine = (folder, name = folder) =>
    machineOf(installation, folder, { name, databaseUrl: installation.databaseUrl });
  return { installation, db, machine, jobs: () => queue.list(db), person: await installation.person() };
}

/** The IDs that an event stream gives, resumed as a browser would. */
function eventsHeardBy(listener: () => Person) {
  const [ids, stop] = [[], new AbortController()];
  onTestFinished(() => stop.abort());
  async function listen() {
    const { url, headers } = listener();
    const resumed = { ...headers, "last-event-id": String(ids.at(-1) ?? 0) };
    const { body } = await fetch(`${url}/api/v1/events`, { headers: resumed, signal: stop.signal });
    let open = "";
    for await (const text of body.pipeThrough(new TextDecoderStream())) {
      const lines = (open + text).split("\n");
      open = lines.pop();
      for (const line of lines) if (line.startsWith("id:")) ids.push(Number(line.slice(3)));
    }
  }
  void (async () => {
    while (!stop.signal.aborted)
      await listen()
        .catch(() => {})
        .then(() => delay(200));
  })();
  return ids;
}

test("two runners and two web processes lose and double nothing when one of each is killed and Postgres restarts", async () => {
  const { installation, db, machine, jobs, person } = await startCluster();
  const machines = { a: machine("a"), b: machine("b") };
  const repos = [await addInstantRepository(installation, "a"), await addInstantRepository(installation, "b")];
  for (const name of ["a", "b"]) await db.repository.update({ where: { name }, data: { runner: name } });
  const runners = [machines.a.launch("worker"), machines.b.launch("worker")];
  const web = await machine("web").serve("web", person);
  const drivers = Object.fromEntries(repos.map((repo) => [repo.name, new Driver(installation, web.person, repo)]));
  // First on the web process that is killed, and then on the other.
  const heard = eventsHeardBy(() => drivers.a.person);
  for (const name of ["a", "b", "a"]) await drivers[name].request("plain");

  const mishaps = [
    async function killRunner() {
      await runners[0].end("SIGKILL");
      machines.a.launch("worker");
    },
    async function killWeb() {
      await web.end("SIGKILL");
      for (const driver of Object.values(drivers)) driver.person = person;
    },
    () => installation.postgres.restart(),
  ];
  const heads = new Set<string>();
  for (const deadline = Date.now() + 300_000; ; await delay(50)) {
    const rows = await db.task.findMany();
    const tasks = rows.map(({ data }) => JSON.parse(data));
    for (const { headHash } of rows) heads.add(headHash);
    if (tasks.every(({ state }) => turnOf(state) === "final")) break;
    expect(Date.now(), tasks.map(({ state }) => state).join()).toBeLessThan(deadline);
    // Each strikes just after a decision has set a runner to work, in the order of these states.
    for (const task of tasks.filter(({ state }) => turnOf(state) !== "machine" && turnOf(state) !== "final")) {
      await drivers[task.repository.name].serve(task);
      const cue = ["CONTRACT_REVIEW a", "AWAITING_HUMAN", "AWAITING_HUMAN"][3 - mishaps.length];
      if (!cue || !`${task.state} ${task.repository.name}`.startsWith(cue)) continue;
      const events = await db.event.count({ where: { taskId: task.id } });
      const hasMoved = async () => (await db.event.count({ where: { taskId: task.id } })) > events;
      if (mishaps.length === 3) await expect.poll(hasMoved, PATIENTLY).toBe(true);
      await mishaps.shift()();
    }
  }
  await expect.poll(jobs, PATIENTLY).toEqual([]);

  const acknowledged = Object.values(drivers).flatMap((driver) => driver.acknowledged);
  const git = async (...args) => (await Promise.all(repos.map((repo) => repo.git(...args)))).join("\n").trim();
  expect(await assertRecord(db, { acknowledged }, heads, git)).toMatchObject({ tasks: 3, commits: 3 });
  expect(mishaps).toEqual([]);
  const ids = (await db.event.findMany({ orderBy: { id: "asc" } })).map(({ id }) => id);
  await expect.poll(() => heard, PATIENTLY).toEqual(ids);
  expect(runners[1].child.exitCode).toBeNull();
  for (const { id, name } of await db.repository.findMany()) {
    const holders = Object.keys(machines).filter((key) =>
      existsSync(join(machines[key].dataDir, "mirrors", `${id}.git`)),
    );
    expect(holders).toEqual([name]);
  }

  const lines = runners[1]
    .output()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ level: "info", runner: "b", msg: "A job ended." }));
  expect((await fetch(`${person.url}/api/metrics`)).status).toBe(401);
  const { stdout: token } = await installation.cli(["token", "create", "--user", person.email]);
  const metrics = await fetch(`${person.url}/api/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect((await metrics.text()).split("\n")).toEqual(
    expect.arrayContaining([
      'countersign_tasks{repository="a",state="COMPLETED",turn="final"} 2',
      expect.stringMatching(/^countersign_runner_slots\{runner="b"\} [1-9]/),
      "countersign_jobs 0",
    ]),
  );
});

test("a runner that was frozen and replaced writes nothing when it wakes, and its replacement lands the task", async () => {
  const { installation, db, machine, jobs, person } = await startCluster();
  const frozen = machine("first", "studio").launch("worker");
  const repo = await addInstantRepository(installation);
  const scripts = join(installation.root, "scripts");
  const { steps, proposal } = feature("Frozen");
  const story = (word: string) => {
    const wait = { shell: `until [ -e ${scripts}/${word} ]; do sleep 0.1; done` };
    const reviewer = [{ steps: [{ say: `Reading, ${word}.\n` }, wait, verdict({ summary: word })] }];
    return { proposal, coder: steps, reviewer };
  };
  const id = await tell(installation, person, repo.name, story("stale"));
  await startCoding(person, id);
  await person.heard(id, /Reading, stale/);

  const replacement = machine("second", "studio");
  expect(await replacement.cli("worker")).toMatchObject({ exitCode: 1, all: expect.stringContaining("is online") });
  frozen.child.kill("SIGSTOP");
  writeFiles(scripts, { stale: "", "s1.json": JSON.stringify(scriptOf(story("fresh"), "[script:s1]")) });
  // As after half a minute of silence.
  await db.runner.updateMany({ data: { seenAt: new Date(0) } });
  replacement.launch("worker");
  await person.heard(id, /Reading, fresh/);

  // The task is in the very attempt that the frozen worker has a verdict for.
  frozen.child.kill("SIGCONT");
  expect(await frozen.child).toMatchObject({ exitCode: 1, all: expect.stringContaining("setup.replaced") });
  expect((await machine("first", "studio").cli("worker")).all).toContain("to let it join again, delete");
  expect(await db.event.count({ where: { type: "judged" } })).toBe(0);
  expect(await person.call(`/tasks/${id}`)).toMatchObject({ state: "REVIEWING" });

  writeFiles(scripts, { fresh: "" });
  await person.settled(id);
  expect(await person.evidence(id, "review.md")).toContain("fresh");
  expect(await person.decide(id, "acceptance")).toMatchObject({ state: "COMPLETED" });
  await expect.poll(jobs, PATIENTLY).toEqual([]);
  expect(await assertRecord(db, { acknowledged: [] }, new Set(), repo.git)).toMatchObject({ commits: 1 });
});
