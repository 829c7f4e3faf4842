import { randomUUID } from "node:crypto";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { silentMinutes } from "./session";
import { rig } from "./testing/rig";
import { tool } from "./tools";

/** Runs a shell command ahead of an agent, on the same stdout. */
function after(shell, agent) {
  return { ...agent, command: "sh", args: ["-c", `${shell}; exec "$@"`, "sh", agent.command, ...agent.args] };
}

/** An `onActivity`, and a promise that the agent has said these words. */
function listenFor(words) {
  let onActivity = () => {};
  const heard = new Promise((resolve) => {
    onActivity = ({ text }) => text.includes(words) && resolve();
  });
  return { heard, onActivity };
}

function fakeDeadlines() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
}

test("banners, JSON logs and a 30 MB line are logged, and the session goes on", async () => {
  const { open, scripted, text } = rig("off");
  const noise = `echo Welcome; echo '{"level":"info"}'; echo null; head -c 30000000 /dev/zero | tr '\\0' x; echo`;
  const session = await open(after(noise, scripted({ planner: [{ steps: [{ say: "Fine." }] }] })));

  await session.prompt("Go.");
  expect(text("output")).toBe('Welcome\n{"level":"info"}\nnull\n[too long: the rest is left out]\n');
  expect(text()).toBe("Fine.\n");
});

test("a line with no end is a named stop", async () => {
  await expect(rig().open({ command: "cat", args: ["/dev/zero"] })).rejects.toMatchObject({
    code: "agent.line_too_long",
  });
});

test("an agent that exits in a turn is a fault that holds its code and its stderr", async () => {
  const { open, scripted } = rig();
  const session = await open(scripted({ planner: [{ steps: [{ exit: 1, stderr: "No credit left." }] }] }));

  await expect(session.prompt("Go.")).rejects.toMatchObject({
    code: "agent.exited",
    message: expect.stringContaining("exited with code 1"),
    detail: "No credit left.",
  });
});

test("an error in answer to a prompt is a fault that quotes it", async () => {
  const { open, scripted, write } = rig("off");
  const session = await open(scripted({}));
  write("script.json", "not a script");

  await expect(session.prompt("Go.")).rejects.toMatchObject({
    code: "agent.error",
    message: expect.stringContaining("not valid JSON"),
  });
});

test.each([
  [{ command: "no-such-agent", args: [] }, /"no-such-agent" was not found.*install it/],
  [{ preset: "opencode", env: { PATH: "/nowhere" } }, /"opencode" was not found.*npm install -g opencode-ai/],
])("%o cannot start, and the fault names the fix", async (agent, sentence) => {
  await expect(rig().open(agent)).rejects.toMatchObject({
    code: "setup.agent",
    message: expect.stringMatching(sentence),
  });
});

test("an agent that falls silent is stopped, though not while it waits for one of our tools", async () => {
  const { open, scripted } = rig("off");
  const deadline = silentMinutes.turn * 60_000;
  const slow = tool("submit_work", "Takes long.", z.object({}), async () => {
    await vi.advanceTimersByTimeAsync(3 * deadline);
    return { status: "ok", reasons: [] };
  });
  const { heard, onActivity } = listenFor("Hanging.");
  const steps = [{ call: "submit_work" }, { say: "Hanging." }, { hang: true }];
  const session = await open(scripted({ coder: [{ steps }] }), { tools: [slow], onActivity });
  fakeDeadlines();

  const outcome = session.prompt("Go.").catch((fault) => fault.code);
  expect(await Promise.race([outcome, heard.then(() => "alive")])).toBe("alive");
  vi.advanceTimersByTime(deadline);
  expect(await outcome).toBe("agent.silent");
});

test("a program that never answers, and ignores the end of its input, is killed", async () => {
  const { heard, onActivity } = listenFor("Started.");
  fakeDeadlines();
  const opening = rig().open({ command: "sh", args: ["-c", "read line; echo Started.; sleep 600"] }, { onActivity });
  await heard;
  vi.advanceTimersByTime(silentMinutes.start * 60_000);
  await expect(opening).rejects.toMatchObject({ code: "agent.silent" });
});

test("an abort rejects the turn with its reason, and leaves not even a detached child", async () => {
  const { open, scripted } = rig();
  const marker = randomUUID();
  const running = async () => (await execa("ps", ["-eww", "-o", "args"])).stdout.includes(marker);
  const steps = [{ shell: `setsid sh -c 'sleep 600; : ${marker}' >/dev/null 2>&1 &` }, { hang: true }];
  const { heard, onActivity } = listenFor("exit 0");
  const controller = new AbortController();
  const session = await open(scripted({ planner: [{ steps }] }), { signal: controller.signal, onActivity });

  const turn = session.prompt("Go.");
  await heard;
  expect(await running()).toBe(true);
  controller.abort(new Error("Aborted by a person."));
  await expect(turn).rejects.toThrow("Aborted by a person.");
  expect(await running()).toBe(false);
});

test("closing cancels a running turn", async () => {
  const { open, scripted } = rig("off");
  const { heard, onActivity } = listenFor("Hanging.");
  const session = await open(scripted({ planner: [{ steps: [{ say: "Hanging." }, { hang: true }] }] }), { onActivity });

  const turn = session.prompt("Go.");
  await heard;
  await session.close();
  expect(await turn).toMatchObject({ stopReason: "cancelled" });
});
