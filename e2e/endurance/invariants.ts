import assert from "node:assert/strict";
import { openGate } from "../../lib/domain/approvals/gates";
import { sha256 } from "../../lib/domain/hash";
import { rotationModes } from "../../lib/domain/rotation/rotation";
import { evolve } from "../../lib/domain/task/evolve";
import { turnOf } from "../../lib/domain/task/states";
import { actionsFor } from "../../lib/domain/task/stops";
import type { Task } from "../../lib/domain/task/task";
import { getBlob } from "../../lib/store/blobs";
import type { Driver } from "./driver";

export interface Seen {
  task: Task;
  headHash: string;
  lastEvent: string;
  hasJob: boolean;
}

/** The tasks that are open or still being closed. One statement, so that it is one moment's truth. */
export async function liveTasks(db): Promise<Seen[]> {
  const rows = await db.$queryRaw`
    SELECT data, headHash, hasJob, (SELECT type FROM Event WHERE taskId = live.id AND version = live.version) AS lastEvent
    FROM (
      SELECT id, version, data, headHash, state, EXISTS (
        SELECT 1 FROM Job WHERE payload ->> 'taskId' = Task.id AND payload ->> 'attempt' = Task.data ->> 'attempt'
      ) AS hasJob FROM Task
    ) AS live WHERE hasJob OR state NOT IN ('COMPLETED', 'ABORTED', 'SUPERSEDED')`;
  return rows.map(({ data, hasJob, ...row }) => ({ ...row, task: JSON.parse(data), hasJob: Number(hasJob) > 0 }));
}

export function assertOwned({ task, hasJob }: Seen) {
  const hasAction =
    openGate(task) ||
    task.questions.length > 0 ||
    actionsFor(task).length > 0 ||
    (task.stop && rotationModes(task).includes("execute"));
  assert(
    turnOf(task.state) === "machine" ? hasJob : hasJob || hasAction,
    `${task.id} is ${task.state}, with no job and no action.`,
  );
}

/** For when every task has ended. `heads` are event hashes that were once seen committed. Gives what it checked. */
export async function assertRecord(
  db,
  { acknowledged }: Driver,
  heads: Set<string>,
  git: (...args: string[]) => Promise<string>,
) {
  const rows = await db.task.findMany({ include: { events: { orderBy: { version: "asc" } } } });
  const tasks: Task[] = rows.map(({ data }) => JSON.parse(data));
  const landed = (await git("log", "--format=%(trailers:key=Task,valueonly,separator=%x20) %H", "main")).split("\n");
  const unseen = new Set(heads);
  const checked = {
    tasks: rows.length,
    commits: 0,
    rotations: 0,
    events: 0,
    evidence: 0,
    acknowledged: acknowledged.length,
  };
  for (const { id, data, headHash, events: stored } of rows) {
    const task: Task = JSON.parse(data);
    const events = stored.map((event) => JSON.parse(event.data));
    const ofType = (wanted: string) => events.filter(({ type }) => type === wanted);

    let head = "";
    for (const event of stored) {
      head = sha256(`${head}\n${event.data}`);
      assert.equal(event.hash, head, `${id}: the chain breaks at event ${event.version}.`);
      unseen.delete(head);
    }
    assert.equal(head, headHash, `${id}: the chain does not end at the task's row.`);
    assert.deepEqual(JSON.parse(JSON.stringify(events.reduce(evolve, {}))), task);

    for (const [what, told] of countBy(acknowledged.filter(({ taskId }) => taskId === id).map(({ what }) => what))) {
      assert(ofType(what).length >= told, `${id}: "${what}" was acknowledged ${told} times, and is there fewer.`);
    }
    const files = ofType("evidence-stored").flatMap((event) => event.files);
    for (const { name, sha } of files) assert(await getBlob(db, sha), `${id}: ${name} is lost.`);

    const commits = landed.filter((line) => line.startsWith(`${id} `));
    assert.deepEqual(
      commits,
      task.state === "COMPLETED" ? [`${id} ${task.commit}`] : [],
      `${id} is ${task.state}, with the commits [${commits}].`,
    );
    const successors = tasks.filter(({ predecessor }) => predecessor?.id === id).length;
    assert.equal(successors, Number(task.state === "SUPERSEDED"), `${id} has ${successors} successor tasks.`);

    const coders = [
      ...ofType("session-opened").flatMap(({ role, session }) => (role === "coder" ? session : [])),
      ...ofType("rotation-advanced").flatMap(({ progress }) => progress.successor ?? []),
    ];
    const rotations = ofType("rotation-began").length;
    const sessions = new Set(coders.map(({ agentSessionId }) => agentSessionId)).size;
    assert(sessions <= 1 + rotations, `${id} has had ${sessions} coder sessions in ${rotations} rotations.`);

    checked.commits += commits.length;
    checked.rotations += rotations;
    checked.events += events.length;
    checked.evidence += files.length;
  }
  assert.deepEqual([...unseen], [], "Events that were committed before a kill are gone.");
  const lost = acknowledged.filter(({ taskId }) => !tasks.some(({ id }) => id === taskId));
  assert.deepEqual(lost, [], "Tasks that were acknowledged are gone.");
  assert.equal(await git("status", "--porcelain"), "", "The user's checkout was left dirty.");
  return checked;
}

function countBy(words: string[]) {
  return new Map(words.map((word) => [word, words.filter((other) => other === word).length]));
}
