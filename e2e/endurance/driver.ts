import { rmSync } from "node:fs";
import { join } from "node:path";
import { openGate } from "../../lib/domain/approvals/gates";
import { needsRotation, unfinishedRotation } from "../../lib/domain/rotation/rotation";
import { actionsFor } from "../../lib/domain/task/stops";
import type { Task } from "../../lib/domain/task/task";
import { type Installation, writeFiles } from "../testing/installation";
import { feature } from "../testing/instant-build";
import type { Person } from "../testing/person";
import { tell } from "../testing/stories";
import { GO_ON, type Plot, storyOf } from "./plots";

/** The stops that a plot, a kill or a commit that was cut off may cause. Any other is a failure. */
const EXPECTED = /^(agent\.|limit\.crashes|review\.|scope\.|landing\.dirty|setup\.database)/;
const MOST_ACTIONS = 40;

/** The person who drives every task to its end through the API, and remembers what the server acknowledged. */
export class Driver {
  readonly acknowledged: { taskId: string; what: string }[] = [];
  readonly stops = new Map<string, number>();
  private readonly actions = new Map<string, number>();
  private count = 0;

  constructor(
    private readonly installation: Installation,
    public person: Person,
    private readonly repo: { name: string; path: string },
  ) {}

  async request(plot: Plot) {
    const name = `Feature${++this.count}`;
    const taskId = await tell(this.installation, this.person, this.repo.name, storyOf(plot, name), `${plot} ${name}`);
    this.acknowledged.push({ taskId, what: "requested" });
    return taskId;
  }

  /** Does whatever the task waits for a person to do. */
  async serve(task: Task) {
    const [plot, name] = task.request.split(" ");
    const gate = openGate(task);
    if (task.state === "NEEDS_INPUT") return this.post(task, "answers", { answer: GO_ON }, "noted");
    if (task.stop) return this.unstop(task, plot, name);
    if (!gate) return;
    if (plot === "aborted" && gate === "acceptance") return this.decide(task, "abort");
    if (plot === "superseded" && gate === "contract" && !task.predecessor) {
      return this.decide(task, gate, { decision: "request_changes", comment: "Plan it again." });
    }
    if (plot === "obstructed" && gate === "acceptance")
      writeFiles(this.repo.path, { [feature(name).product]: "Mine." });
    return this.decide(task, gate);
  }

  private async unstop(task: Task, plot: string, name: string) {
    const { code, message } = task.stop;
    const taken = (this.actions.get(task.id) ?? 0) + 1;
    if (!EXPECTED.test(code) || taken > MOST_ACTIONS)
      throw new Error(`${task.id} (${plot}) stopped with ${code}: ${message}`);
    if (code === "landing.dirty") rmSync(join(this.repo.path, feature(name).product), { force: true });
    const rotates = needsRotation(task) || (plot === "rotated" && code === "agent.blocked" && !task.rotation);
    const note = task.state === "NEEDS_HUMAN" ? GO_ON : undefined;
    if (unfinishedRotation(task)) await this.post(task, "rotations", { mode: "recover" }, "acted");
    else if (rotates) await this.post(task, "rotations", { mode: "execute" }, "rotation-began");
    else await this.post(task, "actions", { action: actionsFor(task)[0], note }, "acted");
    this.actions.set(task.id, taken);
    this.stops.set(code, (this.stops.get(code) ?? 0) + 1);
  }

  private async decide(task: Task, gate: string, more = {}) {
    const { diffSha, subjectSha, nonce } = await this.person.card(task.id, gate);
    await this.post(task, "decisions", { gate, decision: "approve", diffSha, subjectSha, nonce, ...more }, "decided");
  }

  private async post({ id }: Task, route: string, body: object, event: string) {
    await this.person.call(`/tasks/${id}/${route}`, body);
    this.acknowledged.push({ taskId: id, what: event });
  }
}
