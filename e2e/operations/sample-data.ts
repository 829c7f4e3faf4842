// A small installation's worth of rows, in this process's database, made by the product's own commands.
import { createToken } from "../../lib/auth/tokens";
import { createUser } from "../../lib/auth/users";
import { addChannel } from "../../lib/commands/people/configure-channel";
import { addRepository } from "../../lib/commands/people/configure-repository";
import { recordHeartbeat } from "../../lib/commands/runner/record-heartbeat";
import { recordInspection } from "../../lib/commands/runner/record-inspection";
import { signRecord } from "../../lib/commands/runner/sign-record";
import { sha256 } from "../../lib/domain/hash";
import { needsRunner } from "../../lib/domain/task/states";
import { settings } from "../../lib/domain/testing/examples";
import { getTask } from "../../lib/queries/task";
import { database } from "../../lib/store/database";
import { finishJob, openJobs } from "../../lib/store/jobs";
import { loadRepository } from "../../lib/store/repositories";
import { PASSWORD } from "../testing/installation";
import { decide, proposed, report, requested, reviewed } from "../testing/staging";

export const ADMIN = { email: "admin@example.com", password: PASSWORD };

/** One task is left in each. */
export const STATES = [
  "ABORTED",
  "AWAITING_HUMAN",
  "BLOCKED",
  "COMPLETED",
  "DRAFTING",
  "INTEGRATING",
  "NEEDS_HUMAN",
  "NEEDS_INPUT",
  "PLANNING",
  "PROPOSAL_REVIEW",
];

export async function addSampleData() {
  const admin = { ...(await createUser({ ...ADMIN, name: "Admin", role: "admin" })), via: "session" };
  await createToken(ADMIN.email);
  await addChannel(admin, { name: "Team", format: "json", url: "https://hooks.example.com/countersign" });
  await recordHeartbeat("first", { agents: [], slots: 1, sandbox: "required", problem: null });
  const path = "/srv/app";
  await addRepository(admin, { name: "app", path, runner: "first" });
  const detected = { ...settings(), buildLogicPaths: [], tree: "tree", secretFiles: [] };
  await recordInspection(await loadRepository(await database(), { name: "app" }), {
    path,
    targetBranch: "main",
    detected,
  });

  await requested(admin, 'Plan this: 한글, "quotes", a line separator \u2028 and\ntwo lines.');
  await report(await requested(admin, "Ask about this"), { type: "ask", questions: ["Round down?"] });
  await report(await requested(admin, "Stop this"), {
    type: "stop",
    reason: { code: "agent.exited", message: "It left." },
  });
  await proposed(admin, "Propose this");
  await decide(admin, await proposed(admin, "Draft this"), "proposal", { waiveRed: true });
  await decide(admin, await proposed(admin, "Abort this"), "abort");
  await reviewed(admin, "Escalate this", { verdict: { verdict: "escalate", summary: "Is it wanted?" } });
  await reviewed(admin, "Accept this");
  await decide(admin, await reviewed(admin, "Land this"), "acceptance");
  const { id, sealed } = await decide(admin, await reviewed(admin, "Complete this"), "acceptance");
  await report(id, { type: "begin-landing", diffSha: sealed.diffSha });
  const landed = { commit: sha256(id).slice(0, 40), tree: sealed.tree };
  await report(id, { type: "land", commit: landed.commit }, { "record.json": await signRecord(id, landed) });
  await finishDoneJobs();
}

async function finishDoneJobs() {
  for (const { id, job } of await openJobs()) {
    const task = job.kind === "step" ? await getTask(job.taskId) : null;
    if (!task || task.attempt !== job.attempt || !needsRunner(task.state)) await finishJob(id);
  }
}
