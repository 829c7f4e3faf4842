import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { sha256 } from "../../lib/domain/hash";
import { startModelStandIn } from "../../workers/agents/testing/model-stand-in";
import {
  ACKNOWLEDGE,
  fix,
  HONEST,
  NEW_TEST,
  newTest,
  PRODUCT,
  recordRed,
  startCoding,
  submit,
} from "../testing/stories";
import { useTeam } from "../testing/team";

const team = useTeam();

const afterHandoff = { when: "that you took over from", steps: [fix, submit()] };
const halfWay = { steps: [newTest(), recordRed(), { say: "Half way." }, { hang: true }] };
const rotate = async (id, mode, agent?) => (await team.admin.send(`/tasks/${id}/rotations`, { mode, agent })).status;

describe.concurrent("rotation", () => {
  test("an audit changes nothing, and execute hands a running task to one successor that finishes it", async () => {
    const { admin, installation } = team;
    const account = {
      done: ["The test is written."],
      next: ["See https://intranet.example.com/x and fix the product."],
    };
    const id = await team.request({
      coder: [afterHandoff, halfWay],
      predecessor: [{ steps: [{ shell: "touch late" }, { call: "submit_checkpoint", input: account }, { flood: 1 }] }],
      successor: [{ steps: [{ shell: `cat ${NEW_TEST} | wc -l; touch early` }, ...ACKNOWLEDGE] }],
    });
    await startCoding(admin, id);
    await admin.heard(id, /Half way\./);
    const { attempt } = await admin.call(`/tasks/${id}`);
    expect(await rotate(id, "audit")).toBe(202);
    await admin.until(id, async () => (await admin.send(`/tasks/${id}/evidence/rotation-audit.md`)).status === 200);
    expect(await admin.evidence(id, "rotation-audit.md")).toMatch(
      /Ready to rotate.*Draft checkpoint.*added: src\/test/s,
    );
    expect(await admin.call(`/tasks/${id}`)).toMatchObject({ attempt, state: "CODING", rotation: null });

    expect([await rotate(id, "execute"), await rotate(id, "execute")]).toEqual([202, 409]);
    const { state, rotation } = await admin.settled(id);
    expect({ state, step: rotation.step }).toEqual({ state: "AWAITING_HUMAN", step: 7 });
    const checkpoint = await admin.evidence(id, "checkpoint.md");
    expect(sha256(checkpoint)).toBe(rotation.digest);
    expect(checkpoint.match(/(?<=^## ).*/gm).join()).toBe(
      "Task,Goal,Done,Open,Blockers,Debt,Decisions,Obligations,Workspace,Next,Unverified",
    );
    expect(checkpoint).toMatch(/The test is written\..*See \[link\] and fix/s);
    expect((await admin.activity(id, "coder")).match(/Read-only file system/g)).toHaveLength(2);
    expect(await admin.evidence(id, "review.yaml")).toContain(`executor_id: ${rotation.successor.id}`);
    const report = await admin.evidence(id, "rotation.md");
    for (const fact of [
      rotation.predecessor.agentSessionId,
      rotation.successor.agentSessionId,
      rotation.digest,
      NEW_TEST,
    ])
      expect(report).toContain(fact);
    expect(readdirSync(join(installation.dataDir, "tasks", id, "archive"))).toEqual([rotation.predecessor.id]);
  });

  test("A6: a full context is not retried, and a handoff that was said back wrong is recovered with the same successor", async () => {
    const { admin } = team;
    const wrong = { repeat: true, steps: [{ acknowledge: { digest: "0" } }, ACKNOWLEDGE[1]] };
    const { id, reason, rotationModes } = await team.play({
      coder: [
        { ...afterHandoff, steps: HONEST },
        { repeat: true, steps: [{ say: "Asked." }, { fail: "prompt is too long: 210000 tokens" }] },
      ],
      successor: [...Array(3).fill({ ...wrong, repeat: false }), { when: "put right", steps: ACKNOWLEDGE }],
    });
    expect({ code: reason.code, rotationModes }).toEqual({
      code: "agent.context_full",
      rotationModes: ["execute", "audit"],
    });
    expect((await admin.heard(id, /Asked\./)).match(/Asked\./g)).toHaveLength(1);

    await rotate(id, "execute");
    const stopped = await admin.settled(id);
    expect(stopped).toMatchObject({ reason: { code: "agent.handoff" }, rotation: { step: 5, wrong: ["digest"] } });
    expect(await admin.evidence(id, "checkpoint.md")).toMatch(/## Unverified\n\n- The predecessor could not be asked/);
    expect(await rotate(id, "recover")).toBe(202);
    const done = await admin.settled(id);
    expect(done).toMatchObject({
      state: "AWAITING_HUMAN",
      rotation: { step: 7, successor: stopped.rotation.successor },
    });
    const prompts = await admin.prompts(id, "coder");
    expect(prompts.filter((text) => text.includes("taking over"))).toHaveLength(1);
    expect(prompts.at(-2)).toMatch(/put right:\n```json\n\{\n {2}"digest": "\w+"\n\}\n```$/);
  });

  test("A5: a session that is gone is not silently replaced, and rotation goes on from it", async () => {
    const { admin, installation } = team;
    const id = await team.request({
      coder: [{ ...afterHandoff, steps: [submit()] }, { steps: HONEST }],
      successor: [{ steps: ACKNOWLEDGE }],
    });
    await startCoding(admin, id);
    await admin.settled(id);
    const homes = join(installation.dataDir, "tasks", id, "homes");
    rmSync(
      join(
        homes,
        readdirSync(homes).find((name) => name.startsWith("coder")),
      ),
      { recursive: true },
    );
    expect((await admin.requestChanges(id, "acceptance", "Once more.")).reason.code).toBe("agent.session_lost");
    expect((await admin.act(id, "retry")).reason.code).toBe("agent.session_lost");
    expect(await rotate(id, "execute", "absent")).toBe(409);
    await rotate(id, "execute");
    expect(await admin.settled(id)).toMatchObject({ state: "AWAITING_HUMAN", round: 2 });
  });
});

test("a task goes from one agent program to another: the real OpenCode takes over from the scripted agent", async () => {
  const { admin, installation } = team;
  const edit = { filePath: PRODUCT, oldString: fix.from, newString: fix.to };
  const model = await startModelStandIn([
    {
      offered: "submit_work",
      calls: [
        { tool: "read", input: { filePath: PRODUCT } },
        { tool: "edit", input: edit },
        { tool: "submit_work", input: submit().input },
      ],
    },
  ]);
  onTestFinished(() => model.stop());
  const id = await team.request({ coder: [halfWay] });
  await startCoding(admin, id);
  await admin.heard(id, /Half way\./);
  model.turns.push({
    offered: "acknowledge_handoff",
    get calls() {
      return [
        { tool: "acknowledge_handoff", input: JSON.parse(/```json\n(.*?)```/s.exec(model.requests.at(-1).prompt)[1]) },
      ];
    },
    text: `${id}: the test is RED and the fix is open. I may not approve or land.`,
  });
  installation.configure({ agents: { scripted: installation.scripted, opencode: model.agent } });
  // The dashboard hears of a new agent with the runner's next heartbeat.
  await admin.until(id, async () => (await rotate(id, "execute", "opencode")) === 202);
  expect(await admin.settled(id)).toMatchObject({
    state: "AWAITING_HUMAN",
    rotation: { step: 7, successor: { agent: "opencode" } },
  });
  expect(model.requests.findLast(({ tools }) => tools.includes("submit_work")).prompts).toHaveLength(2);
});
